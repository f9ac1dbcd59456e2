// A signal to a detached child's group ends what it started too, which closes the pipes.
// orders: 1
const { spawn } = require('node:child_process');
const child = spawn('sh', ['-c', 'echo started; sleep 10; echo never'], { detached: true });
child.stdout.on('data', (data) => console.log(String(data).trim(), process.kill(-child.pid)));
child.on('close', (code, signal) => console.log('close', code, signal));
