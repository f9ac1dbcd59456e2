// A socket that the other side has ended refuses later writes.
// orders: 1
const net = require('node:net');
const server = net.createServer((socket) => {
  socket.end();
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('end', () => {
    console.log('end', client.writable);
    process.nextTick(() => process.nextTick(() => client.write('late', (error) => console.log('callback ' + error.code))));
  });
  client.on('error', (error) => console.log(error.message)).on('close', (hadError) => console.log('close ' + hadError));
});
