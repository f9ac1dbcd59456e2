// A quick child may or may not be done when the signal comes.
// orders: 2
const { spawn } = require('node:child_process');
const child = spawn('sh', ['-c', 'true'], { stdio: 'ignore' });
child.on('exit', (code, signal) => console.log(code, signal)).kill();
