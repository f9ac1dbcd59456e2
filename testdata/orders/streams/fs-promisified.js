// promisify names the results of read and write; callbacks keep the caller's async context.
// orders: 1
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
const { promisify } = require('node:util');
const storage = new (require('node:async_hooks').AsyncLocalStorage)();
storage.run('mine', async () => {
  const fd = await promisify(fs.open)('f', 'w+');
  console.log(await promisify(fs.write)(fd, 'hi'), await promisify(fs.read)(fd, Buffer.alloc(2), 0, 2, 0), await promisify(fs.exists)('f'));
  fs.close(fd, () => fs.readFile('f', () => console.log(storage.getStore())));
});
