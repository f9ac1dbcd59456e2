// readFile reads on its third trip, so a write in the same turn is always first.
// orders: 1 (looks racy)
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
fs.writeFileSync('f', 'old');
fs.readFile('f', 'utf8', (_, text) => console.log(text));
fs.writeFileSync('f', 'new');
