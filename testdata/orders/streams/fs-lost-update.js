// Two read-modify-write cycles on one file lose an increment.
// orders: unproven
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
fs.writeFileSync('n', '0');
const increment = async () => fs.promises.writeFile('n', String(Number(await fs.promises.readFile('n', 'utf8')) + 1));
Promise.all([increment(), increment()]).then(() => console.log(fs.readFileSync('n', 'utf8')));
