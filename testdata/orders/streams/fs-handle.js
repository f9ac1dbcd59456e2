// A FileHandle keeps its position, and refuses work once closed.
// orders: 1
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
(async () => {
  const handle = await fs.promises.open('notes', 'w+');
  console.log(await handle.write('one\ntwo\n'), (await handle.stat()).size);
  console.log(await handle.read(Buffer.alloc(3), 0, 3, 4), await handle.readFile('utf8'));
  await handle.close();
  await handle.stat().catch((error) => console.log(error.code, error.message, handle.fd));
  for await (const line of (await fs.promises.open('notes')).readLines()) console.log(line);
  await fs.promises.writeFile('pieces', ['a', 'b']);
  for await (const entry of await fs.promises.opendir('.')) console.log(entry.isFile());
  console.log(await fs.promises.readFile('pieces', 'utf8'), await fs.promises.rm('pieces'), await fs.promises.readdir('.'));
  await fs.promises.readFile('notes', { signal: AbortSignal.abort() }).catch((error) => console.log(error.name));
})();
