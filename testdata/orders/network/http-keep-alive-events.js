// The same on a kept connection, with a request that has no body.
// orders: 1
const http = require('node:http');
let turn = 0;
let done = false;
const log = (text) => console.log(turn, text);
const count = () => done || setImmediate(() => count(turn++));
const watch = (name, emitter, events) => events.split(' ').forEach((event) => emitter.on(event, () => log(`${name} ${event}`)));
const server = http.createServer((request, response) => {
  log('request, complete: ' + request.complete);
  watch('request', request, 'end close');
  watch('response', response, 'finish close');
  queueMicrotask(() => log('server microtask, complete: ' + request.complete));
  response.write('a', () => log('write callback'));
  response.end('b');
});
server.listen(0, '127.0.0.1', () => {
  count();
  const request = http.get({ host: '127.0.0.1', port: server.address().port }, (response) => {
    watch('reply', response, 'data end close');
    watch('client socket', response.socket, 'free close');
    response.socket.on('close', () => (done = true));
    response.on('end', () => server.close(() => log('closed')));
  });
  watch('client', request, 'socket finish response close');
});
