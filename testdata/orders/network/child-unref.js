// An unref'd child with no pipes does not hold its parent.
// orders: 1
const { spawn } = require('node:child_process');
const child = spawn('sleep', ['0.3'], { detached: true, stdio: 'ignore' });
child.on('exit', () => console.log('child exit')).unref();
process.on('exit', () => console.log('parent exit'));
