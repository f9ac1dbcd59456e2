// The thread pool goes on while the main thread is blocked.
// orders: 1 (looks racy)
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
fs.mkdir('d', () => console.log('callback'));
for (const end = Date.now() + 60; Date.now() < end;);
console.log(fs.existsSync('d'));
