// A worker that is asked to leave closes its server and ends by itself.
// orders: 1
const cluster = require('node:cluster');
const net = require('node:net');
if (cluster.isPrimary) {
  const worker = cluster.fork();
  cluster.on('listening', () => worker.send('hello'));
  cluster.on('message', (from, text) => {
    console.log(from.id, text);
    worker.disconnect();
  });
  worker.on('exit', (code) => console.log('exit', code, worker.exitedAfterDisconnect));
} else {
  net.createServer().listen(0, '127.0.0.1').on('close', () => console.log('server closed'));
  process.on('message', (text) => process.send(text + ' yourself'));
}
