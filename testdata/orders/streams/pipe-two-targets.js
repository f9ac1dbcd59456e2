// The slower of two targets sets the pace for both.
// orders: 1
const { Readable, Writable } = require('node:stream');
const sink = (name, later) => new Writable({
  objectMode: true,
  highWaterMark: 1,
  write(item, _, done) { console.log(name, item); later(done); },
}).on('finish', () => console.log(name, 'finish'));
const source = Readable.from([1, 2, 3]);
source.pipe(sink('fast', process.nextTick));
source.pipe(sink('slow', setImmediate));
