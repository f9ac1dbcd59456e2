// A stream destroyed before its file is open still opens it, to close it again.
// orders: 1
const fs = require('node:fs');
const input = fs.createReadStream(__filename);
for (const name of ['open', 'ready', 'data', 'end', 'error', 'close']) input.on(name, () => console.log(name));
input.destroy();
input.on('close', () => {
  const again = fs.createReadStream(__filename, { highWaterMark: 2, encoding: 'utf8' });
  again.on('data', (text) => { console.log(text); again.close((error) => console.log('closed', error?.code)); });
});
