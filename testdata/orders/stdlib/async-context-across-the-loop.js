// Stores survive timers, file reads and awaits, and reach the handlers of failures.
// orders: 1
const { AsyncLocalStorage } = require('node:async_hooks');
const fs = require('node:fs');
const { Readable } = require('node:stream');
const { setTimeout: sleep } = require('node:timers/promises');
const storage = new AsyncLocalStorage();
const say = (where) => console.log(where, storage.getStore());
const next = (name) => new Promise((resolve) => process.once(name, () => resolve(say(name))));
async function enter() {
  storage.enterWith('entered');
  await null;
  say('inside the callee');
}
async function main() {
  await Promise.all(['a', 'b'].map((id) => storage.run(id, async () => { await sleep(5); say('slept'); })));
  say('after both');
  await storage.run('file', () => new Promise((resolve) => fs.readFile(__filename, () => resolve(say('read')))));
  await storage.run('stream', () => new Promise((resolve) => Readable.from([1]).on('data', () => say('data')).on('end', resolve)));
  const timer = storage.run('created', () => setTimeout(() => say('refreshed timer'), 1));
  storage.run('refreshing', () => timer.refresh());
  await sleep(30);
  const signal = storage.run('signal made', () => AbortSignal.timeout(1));
  storage.run('listening', () => signal.addEventListener('abort', () => say('timed out')));
  await sleep(30);
  storage.run('rejecting', () => { Promise.reject(new Error()); });
  await next('unhandledRejection');
  storage.run('throwing', () => setImmediate(() => { throw new Error(); }));
  await next('uncaughtException');
  await enter();
  say('in the caller');
}
main();
process.on('exit', () => say('exit'));
