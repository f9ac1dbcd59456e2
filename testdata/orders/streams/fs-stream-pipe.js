// A piped copy: the two files open and close in either order.
// orders: unproven
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
fs.writeFileSync('in', 'abcdef');
const input = fs.createReadStream('in', { highWaterMark: 3 }).on('end', () => console.log('end')).on('close', () => console.log('input closed'));
input.pipe(fs.createWriteStream('out')).on('finish', () => console.log('finish')).on('close', () => console.log(fs.readFileSync('out', 'utf8')));
