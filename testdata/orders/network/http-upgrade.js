// After an upgrade, both sides own the bare socket.
// orders: 1
const http = require('node:http');
const server = http.createServer(() => console.log('request'));
server.on('upgrade', (request, socket, head) => {
  console.log('server upgrade', request.headers.upgrade, head.length);
  socket.write('HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\nhi');
  socket.pipe(socket);
  server.close(() => console.log('closed'));
});
server.listen(0, '127.0.0.1', () => {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, headers: { Connection: 'Upgrade', Upgrade: 'echo' } });
  request.on('close', () => console.log('request close')).on('upgrade', (response, socket, head) => {
    console.log('client upgrade', response.statusCode, String(head));
    socket.on('data', (data) => console.log('echo ' + data)).end('bye');
  });
});
