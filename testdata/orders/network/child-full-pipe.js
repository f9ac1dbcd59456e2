// A child whose output nobody reads stops when the pipe is full.
// orders: 1
const { spawn } = require('node:child_process');
const child = spawn('head', ['-c', '1000000', '/dev/zero']);
let size = 0;
child.on('close', () => console.log('close', size));
setTimeout(() => {
  console.log('still running', child.exitCode === null);
  child.stdout.on('data', (data) => (size += data.length));
}, 100);
