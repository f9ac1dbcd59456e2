// The client gives up before the answer.
// orders: 1
const http = require('node:http');
const controller = new AbortController();
const server = http.createServer((request, response) => {
  for (const event of ['aborted', 'error', 'close']) request.on(event, (error) => console.log('request', event, error?.code));
  response.on('close', () => console.log('response close', response.writableFinished));
  server.close(() => console.log('closed'));
  controller.abort();
});
server.listen(0, '127.0.0.1', () => {
  http.get({ host: '127.0.0.1', port: server.address().port, signal: controller.signal })
    .on('error', (error) => console.log('client error', error.name, error.code))
    .on('close', () => console.log('client close'));
});
