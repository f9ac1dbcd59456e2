// A Node child reads its standard input and sets its exit code.
// orders: 1
const { spawn } = require('node:child_process');
const source = 'process.stdin.on("data", (d) => console.log(String(d).toUpperCase())).on("end", () => { process.exitCode = 5; })';
const child = spawn(process.execPath, ['-e', source]);
let output = '';
child.stdout.on('data', (data) => (output += data));
child.on('close', (code) => console.log(code, output.trim()));
child.stdin.end('hello');
setTimeout(() => console.log('timeout'), 1);
