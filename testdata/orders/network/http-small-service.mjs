// Two requests read a file and then wait for different times; a third finds the cache.
// orders: 1
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
let cache;
let reads = 0;
const server = http.createServer(async (request, response) => {
  if (!cache) {
    cache = await readFile(import.meta.filename, 'utf8');
    reads++;
  }
  await sleep(Number(request.url.slice(1)));
  response.end(`${request.url} ${cache.slice(3, 6)}`);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const heartbeat = setInterval(() => console.log('heartbeat'), 5000);
async function get(path) {
  const [response] = await once(http.get({ host: '127.0.0.1', port: server.address().port, path }), 'response');
  for await (const chunk of response) console.log(String(chunk));
}
await Promise.all([get('/200'), get('/50')]);
await get('/1');
console.log('reads', reads);
clearInterval(heartbeat);
server.close();
