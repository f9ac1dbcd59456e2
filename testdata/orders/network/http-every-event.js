// Every event of one request on a connection that is then closed, beside a counter of loop turns.
// orders: 1
const http = require('node:http');
let turn = 0;
let done = false;
const log = (text) => console.log(turn, text);
const count = () => done || setImmediate(() => count(turn++));
const watch = (name, emitter, events) => events.split(' ').forEach((event) => emitter.on(event, () => log(`${name} ${event}`)));
const server = http.createServer((request, response) => {
  log('request');
  watch('request', request, 'data end close');
  watch('response', response, 'prefinish finish close');
  watch('server socket', request.socket, 'end close');
  process.nextTick(log, 'server tick');
  queueMicrotask(() => log('server microtask'));
  response.end('pong', () => log('end callback'));
  server.close(() => log('closed'));
});
server.listen(0, '127.0.0.1', () => {
  count();
  const request = http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST', agent: false }, (response) => {
    watch('reply', response, 'data end close');
    process.nextTick(log, 'client tick');
    queueMicrotask(() => log('client microtask'));
  });
  watch('client', request, 'socket prefinish finish response close');
  request.on('close', () => (done = true)).end('ping');
});
