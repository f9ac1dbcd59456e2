// Generator stages advance in microtasks, and the result comes a tick after the sink's.
// orders: 1
const { pipeline } = require('node:stream/promises');
let count = 0;
(function spin() { if (count++ < 60) queueMicrotask(spin); })();
pipeline(
  async function* () { yield 1; yield 2; },
  async function* (items) { for await (const n of items) { console.log('stage', n, count); yield n * 10; } },
  async (items) => { let sum = 0; for await (const n of items) sum += n; return sum; },
).then((sum) => console.log('sum', sum));
setImmediate(() => console.log('immediate'));
