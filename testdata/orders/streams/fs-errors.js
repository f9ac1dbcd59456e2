// Failures carry Node's codes and messages.
// orders: 1
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
fs.writeFileSync('file', 'x');
fs.mkdirSync('dir/sub', { recursive: true });
for (const attempt of [
  () => fs.readFileSync('none'), () => fs.readFileSync('dir'), () => fs.writeFileSync('dir', ''), () => fs.statSync('file/x'),
  () => fs.writeFileSync('none/x', ''), () => fs.writeFileSync('file', '', { flag: 'wx' }), () => fs.mkdirSync('dir'),
  () => fs.rmdirSync('dir'), () => fs.rmdirSync('file'), () => fs.unlinkSync('none'), () => fs.unlinkSync('dir'),
  () => fs.renameSync('none', 'other'), () => fs.renameSync('file', 'dir'), () => fs.readdirSync('file'), () => fs.readlinkSync('file'),
  () => fs.copyFileSync('none', 'x'), () => fs.accessSync('none'), () => fs.closeSync(999), () => fs.rmSync('none'),
  () => fs.readFileSync(''), () => fs.readFileSync(), () => fs.readFile('file'), () => fs.writeFileSync('file', 1),
  () => fs.openSync('file', 'q'), () => fs.readFileSync('file', 'nope'), () => fs.mkdirSync('file', { recursive: true }),
]) {
  try { attempt(); console.log('no error'); } catch (error) { console.log(error.code, error.syscall, error.message); }
}
