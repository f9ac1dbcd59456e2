// However fast the disk is, each trip to the thread pool takes a turn of the loop.
// orders: 1 (looks racy)
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
const afterTurns = (count, then) => setImmediate(() => (count > 1 ? afterTurns(count - 1, then) : then()));
fs.writeFile('f', 'x', () => {
  console.log('written');
  fs.readFile('f', () => console.log('read'));
  afterTurns(4, () => console.log('four immediates'));
});
afterTurns(2, () => console.log('two immediates'));
