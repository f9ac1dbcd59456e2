#!/usr/bin/env node
// Imports follow their exports through any number of modules, and cannot be assigned.
// orders: 1
import { count, add, total, all, make, name } from './lib/barrel.mjs';
import * as barrel from './lib/barrel.mjs';
import Anonymous from './lib/awaits-briefly.mjs';
import settings from './lib/settings.json' with { type: 'json' };
import { createRequire } from 'node:module';
console.log(add(), count, total, all.count, name, make.name, Anonymous.name, settings.port, this);
console.log(Object.keys(all).join(), barrel.unit, typeof require, import.meta.url.endsWith('/bindings-are-live.mjs'));
try { count = 5; } catch (error) { console.log(error.name); }
console.log(createRequire(import.meta.url)('./lib/settings.json').port, (await import('./lib/barrel.mjs')) === barrel);
