// writeFile creates the file long before it calls back, so stat may see it first.
// orders: unproven
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
fs.writeFile('f', 'x', () => console.log('written'));
fs.stat('f', (error) => console.log(error ? 'missing' : 'there'));
