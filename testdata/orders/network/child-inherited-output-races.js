// A child that shares its parent's output can print before or after the parent's next line.
// orders: 2
const { spawn } = require('node:child_process');
spawn('echo', ['child'], { stdio: 'inherit' });
console.log('parent');
