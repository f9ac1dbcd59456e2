// Directories, links and descriptors behave as on Linux.
// orders: 1
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
fs.mkdirSync('a/b', { recursive: true });
fs.writeFileSync('a/b/c.txt', 'hello');
fs.appendFileSync('a/b/c.txt', ' world');
fs.symlinkSync('a/b', 'link');
fs.cpSync('a', 'copy', { recursive: true });
fs.renameSync('copy/b', 'copy/moved');
console.log(fs.readdirSync('copy', { recursive: true }), fs.readFileSync('link/../b/c.txt', 'utf8'), fs.readlinkSync('link'));
console.log(fs.readdirSync('.', { withFileTypes: true }).map((entry) => [entry.name, entry.isDirectory(), entry.isSymbolicLink()].join()));
const fd = fs.openSync('link/c.txt', 'r+');
fs.unlinkSync('a/b/c.txt');
const buffer = Buffer.alloc(5);
console.log(fs.writeSync(fd, 'J'), fs.readSync(fd, buffer, 0, 4), fs.readSync(fd, buffer, { offset: 4, position: 0 }), String(buffer));
fs.ftruncateSync(fd, 3);
console.log(fs.fstatSync(fd).size, fs.existsSync('link/c.txt'), fs.statSync('none', { throwIfNoEntry: false }));
fs.closeSync(fd);
fs.utimesSync('a', 5, new Date(7000));
fs.chmodSync('a', 0o700);
console.log(fs.statSync('a').mtime, fs.statSync('a').mode.toString(8), fs.lstatSync('link').isSymbolicLink());
fs.writeSync(1, 'to stdout\n');
