// On the server, ticks and microtasks run after each piece of a body.
// orders: 1
const http = require('node:http');
const server = http.createServer((request, response) => {
  console.log('request', request.headers['transfer-encoding']);
  request.on('data', (data) => {
    console.log('data ' + data);
    queueMicrotask(() => console.log('microtask ' + data));
  });
  request.on('end', () => response.end());
});
server.listen(0, '127.0.0.1', () => {
  const request = http.request({ host: '127.0.0.1', port: server.address().port, method: 'PUT', agent: false }, (response) => {
    console.log('response', response.headers['content-length']);
    server.close();
  });
  request.write('a');
  request.write('b');
  request.end('c');
});
