// A blocking call holds back the timer that falls due meanwhile.
// orders: 1
const { execFileSync, execSync, spawnSync } = require('node:child_process');
setTimeout(() => console.log('timeout'), 20);
setImmediate(() => console.log('immediate'));
console.log(execSync('sleep 0.05; cat', { input: 'in', encoding: 'utf8' }));
const { status, signal, error } = spawnSync('sleep', ['5'], { timeout: 10 });
console.log(status, signal, error.code);
try {
  execFileSync('sh', ['-c', 'echo out; exit 4']);
} catch (error) {
  console.log(error.status, error.stdout, error.message);
}
execSync('echo inherited', { stdio: 'inherit' });
console.log(String(execFileSync(process.execPath, ['-p', '6 * 7'])).trim());
