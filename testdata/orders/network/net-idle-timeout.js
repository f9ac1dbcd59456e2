// An idle timeout only tells; the socket stays open until the program ends it.
// orders: 1
const net = require('node:net');
const server = net.createServer((socket) => {
  socket.setTimeout(60, () => {
    console.log('timeout, destroyed: ' + socket.destroyed);
    socket.end('too slow');
  });
  server.close(() => console.log('server closed'));
});
server.listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1').on('data', (data) => console.log(String(data)));
  setTimeout(() => console.log('timer'), 20);
});
