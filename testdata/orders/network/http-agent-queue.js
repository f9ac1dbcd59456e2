// With one socket allowed, requests take turns on it.
// orders: 1
const http = require('node:http');
const agent = new http.Agent({ maxSockets: 1 });
const server = http.createServer((request, response) => {
  console.log('request', request.url, request.headers.connection);
  setTimeout(() => response.end(), request.url === '/a' ? 30 : 1);
});
server.on('connection', () => console.log('connection'));
server.listen(0, '127.0.0.1', () => {
  for (const path of ['/a', '/b', '/c']) {
    http.get({ host: '127.0.0.1', port: server.address().port, path, agent }, (response) => {
      response.resume().on('end', () => console.log('done', path, path === '/c' && Boolean(server.close())));
    });
  }
});
