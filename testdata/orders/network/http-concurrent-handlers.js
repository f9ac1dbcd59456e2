// Three requests at once; the handlers overlap at their awaits and lose an update.
// orders: 1
const http = require('node:http');
const { setTimeout: sleep } = require('node:timers/promises');
let hits = 0;
const server = http.createServer(async (request, response) => {
  const before = hits;
  console.log('start', request.url);
  await sleep(Number(request.url.slice(1)));
  hits = before + 1;
  response.end(`${request.url} ${hits}`);
});
server.listen(0, '127.0.0.1', async () => {
  const get = (path) => new Promise((resolve) => {
    http.get(`http://127.0.0.1:${server.address().port}${path}`, (response) => response.on('data', (data) => resolve(console.log(String(data)))));
  });
  await Promise.all(['/400', '/100', '/250'].map(get));
  server.close(() => console.log('closed'));
});
