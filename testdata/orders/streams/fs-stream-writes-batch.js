// Writes made before the file is open go out together, and drain follows them.
// orders: 1
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
const out = fs.createWriteStream('f', { highWaterMark: 2 });
for (const name of ['open', 'ready', 'drain', 'finish', 'close']) out.on(name, () => console.log(name, out.bytesWritten, out.pending));
console.log(out.write('a', () => console.log('wrote a')), out.write('b', () => console.log('wrote b')));
out.once('drain', () => out.close(() => console.log(fs.readFileSync('f', 'utf8'))));
process.nextTick(() => console.log('tick'));
