// JSON there and back, a redirect, and a refused port.
// orders: 1
import { once } from 'node:events';
import http from 'node:http';
const server = http.createServer(async (request, response) => {
  let body = '';
  for await (const chunk of request) body += chunk;
  console.log(request.method, request.url, request.headers['content-type'], request.headers['content-length']);
  if (request.url === '/old') response.writeHead(303, { location: '/new' }).end();
  else response.setHeader('content-type', 'application/json').end(JSON.stringify({ body }));
});
server.on('connection', () => console.log('connection'));
await once(server.listen(0, '127.0.0.1'), 'listening');
const base = `http://127.0.0.1:${server.address().port}`;
for (const path of ['/echo', '/old', '/last']) {
  const response = await fetch(base + path, { method: 'POST', body: 'hi' });
  console.log(response.status, response.redirected, response.headers.get('Content-Type'), await response.json(), response.bodyUsed);
}
await once(server.close(), 'close');
