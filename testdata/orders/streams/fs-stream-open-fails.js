// A stream whose file cannot be opened fails its queued write, then emits error and close.
// orders: 1
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
const out = fs.createWriteStream('none/f');
out.write('a', (error) => console.log('write', error.code));
out.on('error', (error) => console.log('error', error.message)).on('close', () => {
  console.log('close');
  fs.createReadStream('none').on('error', (error) => console.log(error.code)).on('close', () => console.log('read close'));
});
