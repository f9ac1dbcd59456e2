// Closing a socket that has unread data resets the connection.
// orders: 1
const net = require('node:net');
const server = net.createServer({ pauseOnConnect: true }, (socket) => {
  setImmediate(() => socket.destroy());
  server.close(() => console.log('server closed'));
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.write('unread');
  client.on('end', () => console.log('end')).on('error', (error) => console.log(error.message));
  client.on('close', (hadError) => console.log('close ' + hadError));
});
