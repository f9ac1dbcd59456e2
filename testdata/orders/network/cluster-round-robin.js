// The primary deals connections to its workers in turn.
// orders: 1
const cluster = require('node:cluster');
const { once } = require('node:events');
const net = require('node:net');
async function main() {
  const [{ port }] = await once(cluster.fork(), 'listening');
  await once(cluster.fork(), 'listening');
  for (let i = 0; i < 3; i++) console.log(String(await once(net.connect(port, '127.0.0.1').unref(), 'data')));
  process.exit();
}
if (cluster.isPrimary) main();
else net.createServer((socket) => socket.write('worker ' + cluster.worker.id)).listen(0, '127.0.0.1');
