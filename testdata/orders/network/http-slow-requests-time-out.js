// A head that never ends meets headersTimeout, a body that never ends meets requestTimeout, and a slow answer meets neither.
// orders: 1
const http = require('node:http');
const net = require('node:net');
const options = { headersTimeout: 50, requestTimeout: 250, connectionsCheckingInterval: 100, maxHeaderSize: 200 };
const server = http.createServer(options, (request, response) => {
  request.resume().on('end', () => setTimeout(() => response.end(), 450));
});
function send(name, text, then) {
  const socket = net.connect(server.address().port, '127.0.0.1', () => socket.write(text));
  socket.once('data', (data) => {
    console.log(name, String(data).slice(9, 12));
    socket.destroy();
    then?.();
  });
}
server.listen(0, '127.0.0.1', () => {
  send('answer', 'GET / HTTP/1.1\r\nHost: a\r\n\r\n', () => server.close());
  send('body', 'PUT / HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\n\r\nab');
  send('head', 'GET / HTTP/1.1\r\n');
  send('large', `GET / HTTP/1.1\r\nHost: ${'a'.repeat(300)}\r\n\r\n`);
});
