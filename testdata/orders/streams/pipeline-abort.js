// Aborting destroys every stage, and the generator's finally runs.
// orders: 1
const { Readable, Writable } = require('node:stream');
const { pipeline } = require('node:stream/promises');
const controller = new AbortController();
function* numbers() { try { for (let n = 0; ; n++) yield n; } finally { console.log('finally'); } }
const sink = new Writable({
  objectMode: true,
  highWaterMark: 1,
  write(n, _, done) { console.log('write', n); if (n === 2) controller.abort(); setImmediate(done); },
}).on('close', () => console.log('sink close'));
pipeline(Readable.from(numbers()), sink, { signal: controller.signal }).catch((error) => console.log(error.name));
