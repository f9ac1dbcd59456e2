// A request made at 'end' opens a second connection; one made a tick later reuses the first.
// orders: 1
const http = require('node:http');
const server = http.createServer((request, response) => response.end(request.url));
server.on('connection', () => console.log('connection'));
function get(path, then) {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, path }, (response) => {
    response.on('data', (data) => console.log(String(data), request.reusedSocket)).on('end', then);
  });
}
server.listen(0, '127.0.0.1', () => get('/a', () => get('/b', () => setImmediate(get, '/c', () => server.close()))));
