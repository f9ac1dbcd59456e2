// A server in the child answers the parent, and its port is free once it is killed.
// orders: 1
const { fork } = require('node:child_process');
const http = require('node:http');
if (process.send) {
  const server = http.createServer((request, response) => response.end('from the child'));
  server.listen(0, '127.0.0.1', () => process.send(server.address().port));
} else {
  const child = fork(__filename);
  child.on('message', (port) => {
    const get = () => http.get({ host: '127.0.0.1', port, agent: false }, (response) => {
      response.on('data', (data) => console.log(String(data))).on('end', () => child.kill('SIGKILL'));
    });
    get();
    child.on('exit', (code, signal) => get().on('error', (error) => console.log(signal, error.code)));
  });
}
