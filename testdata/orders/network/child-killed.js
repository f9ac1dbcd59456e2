// A signal ends the child with no exit code.
// orders: 1
const { spawn } = require('node:child_process');
const child = spawn('sleep', ['10']);
child.on('spawn', () => console.log('kill', child.kill('SIGINT'), child.killed, child.exitCode));
child.on('exit', (code, signal) => console.log('exit', code, signal, child.kill()));
child.on('close', (code, signal) => console.log('close', code, signal));
