// Opens channels to the program's own servers. These inputs are real: they go through the modelled network.

const { addChannel } = require('./inputs');
const plan = require('./plan');
const { fields } = require('./samples');

/** @typedef {import('./inputs').Channel} Channel */
/** @typedef {{ port?: number, host?: string, path?: string }} Address */

const LINES = 3;
const PAUSE_MS = 50;

/** @type {(address: Address, agent: object, method: string, path: string) => Channel} */
function requests({ port, host, path: socketPath }, agent, method, path) {
  return {
    name: `${method} ${path}`,
    send(word, answered) {
      const values = fields(word);
      const query = Object.entries(values)
        .map(([name, value]) => `${name}=${value}`)
        .join('&');
      // A handler that compares the whole URL would not know its path with a query after it.
      const target = word.startsWith('sample') || query === '' ? path : `${path}?${query}`;
      const headers = method === 'GET' ? {} : { 'content-type': 'application/json' };
      const request = require('../node/http').request({ port, host, socketPath, agent, method, path: target, headers });
      request.on('error', () => answered('no response'));
      request.on('response', (/** @type {any} */ response) => {
        let body = '';
        response.on('error', () => answered('a broken response'));
        response.on('data', (/** @type {unknown} */ chunk) => (body += chunk));
        response.on('end', () => answered(`${response.statusCode} ${body}`));
      });
      request.end(method === 'GET' ? undefined : JSON.stringify(values));
      return () => request.destroy();
    },
  };
}

/** @type {(address: Address) => Channel} */
function connections(address) {
  return {
    name: 'a connection that sends a few lines',
    send(word, answered) {
      const socket = require('../node/net').connect(address);
      let received = '';
      socket.on('data', (/** @type {unknown} */ chunk) => (received += chunk));
      socket.on('error', () => {});
      socket.on('close', () => answered(received));
      const speak = () =>
        socket.writable && socket.write(`${word.startsWith('sample') ? JSON.stringify(fields(word)) : word}\n`);
      speak();
      for (let line = 1; line < LINES; line++) require('../node/timers').setTimeout(speak, line * PAUSE_MS);
      return () => socket.end();
    },
  };
}

/** @param {any} server */
function openChannelsTo(server) {
  const bound = server.address();
  /** @type {Address} */
  const address = typeof bound === 'string' ? { path: bound } : { port: bound.port, host: '127.0.0.1' };
  if (server.listenerCount('request') === 0) {
    addChannel(connections(address));
    return;
  }
  const agent = new (require('../node/http').Agent)({ keepAlive: true });
  const paths = plan.Hints.Paths.map((/** @type {string} */ path) =>
    path.endsWith('/') && path !== '/' ? `${path}sample` : path,
  );
  for (const path of new Set([...paths, '/sample'])) {
    for (const method of new Set(['GET', 'POST', ...plan.Hints.Methods]))
      addChannel(requests(address, agent, method, path));
  }
}

module.exports = { openChannelsTo };
