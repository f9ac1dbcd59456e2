// An abort is noticed between trips; one that came before the call is reported at once.
// orders: 1
const fs = require('node:fs');
fs.readFile(__filename, { signal: AbortSignal.abort() }, (error) => console.log('early', error.name));
const controller = new AbortController();
fs.readFile(__filename, { signal: controller.signal }, (error) => console.log('late', error.code));
controller.abort();
process.nextTick(() => console.log('tick'));
console.log('sync');
