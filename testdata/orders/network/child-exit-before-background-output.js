// A background process keeps the pipe open after the child's exit.
// orders: 1
const { spawn } = require('node:child_process');
const child = spawn('sh', ['-c', '(sleep 0.2; echo late) & exit 2']);
child.stdout.on('data', (data) => console.log('data ' + String(data).trim()));
child.on('exit', (code) => console.log('exit', code)).on('close', (code) => console.log('close', code));
