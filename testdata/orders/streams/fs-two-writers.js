// Either of two unordered writes may be the one that lasts.
// orders: 2
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
Promise.all(['a', 'b'].map((text) => fs.promises.writeFile('f', text))).then(() => console.log(fs.readFileSync('f', 'utf8')));
