// Lines of a file come in the poll phase, and close a trip later.
// orders: 1
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
fs.writeFileSync('f', 'a\r\nb\r\nc');
const input = fs.createReadStream('f').on('close', () => console.log('file closed'));
require('node:readline').createInterface({ input, crlfDelay: Infinity })
  .on('line', (line) => { console.log(line); setImmediate(() => console.log('immediate', line)); })
  .on('close', () => console.log('close'));
