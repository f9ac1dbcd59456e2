// A child that throws exits with 1, and a silent fork gives its parent the output.
// orders: 1
const { fork, spawnSync } = require('node:child_process');
if (process.send) {
  console.log('before');
  throw new Error('boom');
}
const child = fork(__filename, { silent: true });
const text = { stdout: '', stderr: '' };
for (const name in text) child[name].on('data', (data) => (text[name] += data));
child.on('close', (code) => {
  console.log(code, text.stdout.trim(), text.stderr.includes('Error: boom'));
  console.log(spawnSync('./missing').error.code, spawnSync(process.execPath, ['-e', 'setTimeout(() => {}, 9000)'], { timeout: 200 }).signal);
});
