// The client ends first; with allowHalfOpen the server can still answer.
// orders: 1
const net = require('node:net');
let turn = 0;
let done = false;
const log = (text) => console.log(turn, text);
const count = () => done || setImmediate(() => count(turn++));
const server = net.createServer({ allowHalfOpen: true }, (socket) => {
  socket.on('data', (data) => log('server got ' + data));
  socket.on('end', () => {
    log('server end ' + socket.readyState);
    socket.end('bye');
  });
  socket.on('close', () => log('server close'));
});
server.listen(0, '127.0.0.1', () => {
  count();
  const client = net.connect(server.address().port, '127.0.0.1');
  client.end('hello', () => log('client finish'));
  client.on('data', (data) => log('client got ' + data));
  client.on('end', () => log('client end'));
  client.on('close', () => server.close(() => log('closed', (done = true))));
});
