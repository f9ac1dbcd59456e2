// What each kind of callback is handed.
// orders: 1
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
const call = (name, ...args) => new Promise((resolve) => fs[name](...args, (...results) => {
  console.log(name, results.length, results.map((value) => (name === 'open' ? typeof value : value?.code ?? value)));
  resolve(results[1]);
}));
(async () => {
  await call('writeFile', 'f', 'abc');
  await call('readFile', 'f', { encoding: 'hex' });
  await call('readFile', 'none');
  await call('mkdir', 'd');
  await call('exists', 'd');
  const fd = await call('open', 'f', 'r+');
  await call('write', fd, 'Z', 1);
  await call('read', fd, Buffer.alloc(4), 0, 4, null);
  await call('close', fd);
  await call('unlink', 'f');
})();
