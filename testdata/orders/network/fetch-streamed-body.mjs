// fetch resolves with the head; the body can be read piece by piece.
// orders: 1
import { once } from 'node:events';
import http from 'node:http';
let finish;
const server = http.createServer((request, response) => {
  response.write('first');
  finish = () => response.end('second');
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const response = await fetch(`http://127.0.0.1:${server.address().port}`);
console.log(response.ok, response.bodyUsed, response.body.locked);
for await (const chunk of response.body) {
  const text = Buffer.from(chunk).toString();
  console.log(text);
  if (text === 'first') finish();
}
await response.text().catch((error) => console.log(error.message));
server.close();
