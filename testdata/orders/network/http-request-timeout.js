// A timeout does not end the request; the program has to.
// orders: 1
const http = require('node:http');
const server = http.createServer((request) => console.log('request ' + request.url));
server.listen(0, '127.0.0.1', () => {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, timeout: 80 });
  request.on('timeout', () => request.destroy(new Error('too slow')));
  request.on('error', (error) => console.log(error.message)).on('close', () => server.close(() => console.log('closed')));
});
