// A copy through gzip and back, with a range read at the end.
// orders: 1
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
const { pipeline } = require('node:stream/promises');
const { text } = require('node:stream/consumers');
const zlib = require('node:zlib');
(async () => {
  fs.writeFileSync('in', 'hello world');
  await pipeline(fs.createReadStream('in'), zlib.createGzip(), fs.createWriteStream('in.gz'));
  const out = fs.createWriteStream('out');
  await pipeline(fs.createReadStream('in.gz'), zlib.createGunzip(), out);
  console.log(out.bytesWritten, out.closed, await text(fs.createReadStream('out', { start: 6, end: 8 })));
})();
