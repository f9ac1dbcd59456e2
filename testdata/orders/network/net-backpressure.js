// A write larger than the kernel's buffers finishes only once the other side reads.
// orders: 1
const net = require('node:net');
const server = net.createServer({ pauseOnConnect: true }, (socket) => {
  let size = 0;
  setTimeout(() => {
    console.log('reading');
    socket.on('data', (data) => (size += data.length)).resume();
  }, 30);
  socket.on('end', () => console.log('got ' + size));
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    console.log('write returned ' + client.write(Buffer.alloc(8 << 20)));
    client.on('drain', () => {
      console.log('drain');
      client.end();
    });
  });
});
