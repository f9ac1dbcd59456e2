// read(n) waits for n bytes, until the end gives up the rest; a split character is kept whole.
// Not recorded on Node 20, whose read(n) returns too much of decoded text that spans two chunks.
// orders: 1
const { PassThrough } = require('node:stream');
const stream = new PassThrough({ encoding: 'utf8' });
stream.on('readable', () => {
  console.log('readable', stream.readableLength);
  for (let piece; (piece = stream.read(3)) !== null;) console.log('read ' + piece);
}).on('end', () => console.log('end'));
const bytes = Buffer.from('abcdé€fg');
stream.write(bytes.subarray(0, 5));
setImmediate(() => stream.end(bytes.subarray(5)));
