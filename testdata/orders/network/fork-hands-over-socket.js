// A parent can pass a connection on to its child.
// orders: 1
const { fork } = require('node:child_process');
const net = require('node:net');
if (process.send) {
  process.once('message', (text, socket) => socket.end(text + ' from the child'));
} else {
  const server = net.createServer({ pauseOnConnect: true }, (socket) => {
    fork(__filename).send('hello', socket);
    server.close();
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').on('data', (data) => console.log(String(data))));
}
