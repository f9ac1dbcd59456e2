// The errors of answering twice, and the wait for 100 Continue.
// orders: 1
const http = require('node:http');
const server = http.createServer(async (request, response) => {
  let body = '';
  for await (const chunk of request) body += chunk;
  response.on('error', (error) => console.log('error', error.code)).on('finish', () => console.log('finish'));
  response.end(body.toUpperCase());
  response.write('more');
  try {
    response.setHeader('Late', '1');
  } catch (error) {
    console.log(error.code, error.message);
  }
});
server.listen(0, '127.0.0.1', () => {
  const options = { host: '127.0.0.1', port: server.address().port, method: 'POST', headers: { Expect: '100-continue' }, agent: false };
  const request = http.request(options, (response) => response.pipe(process.stdout));
  request.on('continue', () => request.end('body\n', () => console.log('sent')));
  request.on('close', () => server.close());
});
