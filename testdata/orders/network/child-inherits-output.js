// What a child prints to inherited output comes before its exit.
// orders: 1
const { spawn } = require('node:child_process');
console.log('start');
spawn('echo', ['from echo'], { stdio: 'inherit' }).on('exit', (code) => console.log('exit', code)).on('close', () => console.log('close'));
