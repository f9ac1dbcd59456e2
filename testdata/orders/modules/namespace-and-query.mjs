// A query makes a module of its own, which sees the query in its URL.
// orders: 1
import { types } from 'node:util';
const query = new URL(import.meta.url).search;
console.log(`loaded with "${query}"`);
if (!query) import('./namespace-and-query.mjs?again').then((own) => console.log(types.isModuleNamespaceObject(own), types.isProxy(own)));
