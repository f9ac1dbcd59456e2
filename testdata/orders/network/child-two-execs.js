// Either of two quick children can finish first.
// orders: 2
const { exec, execFile } = require('node:child_process');
exec('echo a | cat', (error, stdout) => console.log(stdout.trim()));
execFile('echo', ['b'], (error, stdout) => console.log(stdout.trim()));
