// cat ends when its input does.
// orders: 1
const { spawn } = require('node:child_process');
const child = spawn('cat');
child.stdout.setEncoding('utf8').on('data', (text) => {
  console.log('got ' + text);
  if (text === 'one') child.stdin.write('two');
  else child.stdin.end();
});
child.on('close', (code, signal) => console.log('close', code, signal));
child.stdin.write('one');
