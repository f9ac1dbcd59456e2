// Pipelined requests are answered in order, whichever handler finishes first.
// orders: 1
const http = require('node:http');
const net = require('node:net');
const server = http.createServer((request, response) => {
  response.sendDate = false;
  console.log(request.method, request.url, request.headers);
  if (request.url === '/slow') setImmediate(() => response.setHeader('X-A', ['1', '2']).end('slow'));
  else if (request.url === '/empty') response.writeHead(204).end('dropped');
  else response.writeHead(201, { 'Content-Type': 'text/plain' }).end('quick');
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.write('GET /slow HTTP/1.1\r\nHost: x\r\nA: 1\r\na: 2\r\n\r\nGET /empty HTTP/1.1\r\nHost: x\r\n\r\n');
  client.write('HEAD /head HTTP/1.1\r\nHost: x\r\n\r\nGET /quick HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n');
  let text = '';
  client.on('data', (data) => (text += data)).on('end', () => {
    console.log(text.replaceAll('\r\n', '|'));
    const rude = net.connect(server.address().port, '127.0.0.1');
    rude.on('data', (data) => server.close(console.log(JSON.stringify(String(data))))).write('hello\r\n');
  });
});
