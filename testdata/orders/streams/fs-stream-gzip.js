// A file piped through gzip into another: many interleavings, one result.
// orders: 1
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
const { pipeline } = require('node:stream/promises');
const zlib = require('node:zlib');
(async () => {
  fs.writeFileSync('in', 'hello world');
  await pipeline(fs.createReadStream('in'), zlib.createGzip(), fs.createWriteStream('in.gz'));
  console.log(String(zlib.gunzipSync(fs.readFileSync('in.gz'))));
})();
