// A full sink pauses the source, and each drain resumes it.
// orders: 1
const { Readable, Writable } = require('node:stream');
const source = Readable.from(['a', 'b', 'c']);
const sink = new Writable({
  objectMode: true,
  highWaterMark: 1,
  write(item, _, done) { console.log('write ' + item); setImmediate(done); },
});
for (const name of ['pause', 'resume', 'end', 'close']) source.on(name, () => console.log('source ' + name));
for (const name of ['pipe', 'drain', 'finish', 'unpipe', 'close']) sink.on(name, () => console.log('sink ' + name));
source.pipe(sink);
