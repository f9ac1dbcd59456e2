// A synchronous write with no callback delays finish by a tick only in object mode.
// orders: 1
const { Writable } = require('node:stream');
for (const objectMode of [true, false]) {
  new Writable({ objectMode, write: (_chunk, _, done) => done() }).end('x').on('finish', () => console.log('finish', objectMode));
}
process.nextTick(() => console.log('tick'));
