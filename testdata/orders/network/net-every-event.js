// Every event of one connection, with a counter of loop turns beside it.
// orders: 1
const net = require('node:net');
let turn = 0;
let done = false;
const log = (text) => console.log(turn, text);
const count = () => done || setImmediate(() => count(turn++));
const watch = (name, socket) => {
  for (const event of ['connect', 'ready', 'data', 'end', 'finish', 'close']) socket.on(event, (value) => log(`${name} ${event} ${value ?? ''}`));
};
const server = net.createServer((socket) => {
  log('connection');
  watch('server', socket);
  socket.once('data', () => socket.end('pong', () => log('end callback')));
  server.close(() => log('closed', (done = true)));
});
server.listen(0, '127.0.0.1', () => {
  count();
  const client = net.connect(server.address().port, '127.0.0.1');
  watch('client', client);
  client.write('ping', () => log('written'));
});
