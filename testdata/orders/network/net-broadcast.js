// Sockets that are watched already are reported in the order in which data reached them.
// orders: 1
const net = require('node:net');
const sockets = [];
const server = net.createServer((socket) => {
  if (sockets.push(socket) < 3) return;
  server.close();
  setImmediate(() => [2, 0, 1].forEach((index) => sockets[index].end('news')));
});
server.listen(0, '127.0.0.1', () => {
  for (let i = 0; i < 3; i++) {
    net.connect(server.address().port, '127.0.0.1').on('data', () => console.log('data ' + i)).on('end', () => console.log('end ' + i));
  }
});
