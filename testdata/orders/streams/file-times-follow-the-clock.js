// A lock that was just taken is not stale, and polling a file's time sees a later write.
// orders: 1
const fs = require('node:fs');
const dir = fs.mkdtempSync(`${require('node:os').tmpdir()}/times-`);
fs.writeFileSync(`${dir}/lock`, 'a');
const first = fs.statSync(`${dir}/lock`);
console.log('stale', Date.now() - first.mtimeMs > 5000);
setTimeout(() => {
  fs.appendFileSync(`${dir}/lock`, 'b');
  const second = fs.statSync(`${dir}/lock`);
  console.log('changed', second.mtimeMs > first.mtimeMs, 'same birth', second.birthtimeMs === first.birthtimeMs);
  fs.cpSync(`${dir}/lock`, `${dir}/copy`);
  console.log('directory changed', fs.statSync(dir).mtimeMs > first.mtimeMs);
  fs.utimesSync(`${dir}/lock`, 5, 5);
  fs.cpSync(`${dir}/lock`, `${dir}/kept`, { preserveTimestamps: true });
  console.log('kept', fs.statSync(`${dir}/kept`).mtimeMs);
  fs.rmSync(dir, { recursive: true });
}, 50);
