// The header comes at once, and finish does not wait for the last output.
// orders: 1
const zlib = require('node:zlib');
const gzip = zlib.createGzip();
const chunks = [];
gzip.on('data', (chunk) => console.log('data', chunks.push(chunk)));
for (const name of ['finish', 'end', 'close']) gzip.on(name, () => console.log(name));
gzip.on('close', () => console.log(String(zlib.unzipSync(Buffer.concat(chunks)))));
gzip.write('a', () => console.log('wrote'));
gzip.flush(() => { console.log('flushed'); gzip.end('b'); });
