// A body from the network ends after the ticks that are queued, and a local one before them.
// orders: 1
import http from 'node:http';
import { once } from 'node:events';
const server = http.createServer((request, response) => response.end('network')).listen(0, '127.0.0.1');
await once(server, 'listening');
for (const response of [await fetch(`http://127.0.0.1:${server.address().port}`), new Response('local')]) {
  process.nextTick(() => console.log('tick'));
  console.log(await response.text());
}
server.close();
