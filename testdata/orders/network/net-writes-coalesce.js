// Writes made before the next poll arrive as one chunk.
// orders: 1
const net = require('node:net');
const server = net.createServer((socket) => {
  socket.setEncoding('utf8').on('data', (data) => console.log('chunk ' + data));
  socket.on('end', () => console.log('end after ' + socket.bytesRead));
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    client.setNoDelay().write('a');
    client.write('b', () => console.log('b written'));
    process.nextTick(() => console.log('tick'));
    setImmediate(() => {
      client.write('c');
      setImmediate(() => client.end('d'));
    });
  });
});
