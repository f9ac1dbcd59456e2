// A server accepts one connection in each poll, so later clients connect before they are accepted.
// orders: 1
const net = require('node:net');
let accepted = 0;
const server = net.createServer((socket) => {
  console.log('connection ' + accepted++);
  socket.on('data', (data) => {
    console.log('server got ' + data);
    socket.end(data);
  });
  if (accepted === 3) server.close(() => console.log('server closed'));
});
server.listen(0, '127.0.0.1', () => {
  for (const name of ['a', 'b', 'c']) {
    const client = net.connect(server.address().port, '127.0.0.1', () => {
      console.log('connect ' + name);
      client.write(name);
    });
    client.on('data', (data) => console.log('echo ' + data)).on('close', () => console.log('close ' + name));
  }
});
