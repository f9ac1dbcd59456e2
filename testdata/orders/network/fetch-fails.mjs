// A fetch is aborted by its signal, and another finds nobody listening.
// orders: 1
import { once } from 'node:events';
import http from 'node:http';
const controller = new AbortController();
const server = http.createServer(() => controller.abort());
await once(server.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${server.address().port}`;
await fetch(url, { signal: controller.signal }).catch((error) => console.log(error.name));
server.close().closeAllConnections();
await once(server, 'close');
await new Promise((resolve) => setTimeout(resolve, 20));
await fetch(url).catch((error) => console.log(error.message, error.cause.code));
await fetch('/relative').catch((error) => console.log(error.message));
