// The server drops one connection before its answer, and one in the middle of it.
// orders: 1
const http = require('node:http');
const server = http.createServer((request, response) => {
  if (request.url === '/early') request.socket.destroy();
  else response.write('part', () => response.destroy());
});
function get(path, then) {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, path }, (response) => {
    for (const event of ['data', 'aborted', 'error', 'end', 'close']) response.on(event, (value) => console.log(`response ${event} ${value}`));
  });
  request.on('error', (error) => console.log(error.message, error.code)).on('close', () => then(console.log('request close')));
}
server.listen(0, '127.0.0.1', () => get('/early', () => get('/late', () => server.close())));
