// A program that is not there gives 'error' in a tick, then 'close', and no 'exit'.
// orders: 1
const { execFile, spawn } = require('node:child_process');
const child = spawn('./no-such-program', ['x']);
console.log(child.pid);
for (const event of ['spawn', 'exit']) child.on(event, () => console.log(event));
child.on('error', (error) => console.log(error.message, error.code, error.spawnargs));
child.on('close', (code) => {
  console.log('close', code);
  execFile('./no-such-program', (error) => console.log(error.code, error.cmd));
});
process.nextTick(() => console.log('tick'));
