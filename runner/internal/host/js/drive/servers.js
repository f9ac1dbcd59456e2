// Opens channels to the program's own servers. These inputs are real: they go through the modelled network.

const { addChannel } = require('./inputs');
const { mayFurnish } = require('./lacks');
const { wantedFor } = require('./launch');
const plan = require('./plan');
const { fields } = require('./samples');

/** @typedef {import('./inputs').Channel} Channel */
/** @typedef {{ port?: number, host?: string, path?: string }} Address */

const LINES = 3;
const PAUSE_MS = 50;
const UPGRADE = { connection: 'Upgrade', upgrade: 'websocket', 'sec-websocket-key': 'c2FtcGxlIHNhbXBsZSAxNg==' };
// These would change how the request is sent.
const FRAMING = ['host', 'connection', 'upgrade', 'expect', 'content-length', 'content-type', 'content-encoding', 'transfer-encoding'];

/** Values for the headers that the program reads. */
function madeUpHeaders() {
  const names = plan.Hints.Headers.filter((name) => !FRAMING.includes(name));
  if (names.length === 0 || !mayFurnish('header')) return {};
  /** @param {string} name */
  const valueOf = (name) => wantedFor(name)?.match(/^[ -~]+$/)?.[0] ?? (name === 'authorization' ? 'Bearer sample' : 'sample');
  return Object.fromEntries(names.map((name) => [name, valueOf(name)]));
}

/** @type {(address: Address, agent: object, method: string, path: string, isUpgrade?: boolean) => Channel} */
function requests({ port, host, path: socketPath }, agent, method, path, isUpgrade) {
  const madeUp = madeUpHeaders();
  const names = Object.keys(madeUp).join(', '); // a value may be a secret from the source
  return {
    name: `${isUpgrade ? 'an upgrade of' : method} ${path}${names && ` with ${names}`}`,
    isReal: true,
    send(word, answered) {
      const values = fields(word);
      const query = Object.entries(values)
        .map(([name, value]) => `${name}=${value}`)
        .join('&');
      // A handler that compares the whole URL would not know its path with a query after it.
      const target = word.startsWith('sample') || query === '' ? path : `${path}?${query}`;
      const headers = { ...madeUp, ...(isUpgrade && UPGRADE), ...(method !== 'GET' && { 'content-type': 'application/json' }) };
      const request = require('../node/http').request({ port, host, socketPath, agent, method, path: target, headers });
      request.on('error', () => answered('no response'));
      request.on('upgrade', () => answered('an upgrade'));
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
    isReal: true,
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
  const [hearsRequests, hearsUpgrades] = ['request', 'upgrade'].map((event) => server.listenerCount(event) > 0);
  if (!hearsRequests && !hearsUpgrades) {
    addChannel(connections(address));
    return;
  }
  const agent = new (require('../node/http').Agent)({ keepAlive: true });
  const paths = plan.Hints.Paths.map((/** @type {string} */ path) =>
    path.endsWith('/') && path !== '/' ? `${path}sample` : path,
  );
  for (const path of new Set([...paths, '/sample'])) {
    for (const method of hearsRequests ? new Set(['GET', 'POST', ...plan.Hints.Methods]) : [])
      addChannel(requests(address, agent, method, path));
    if (hearsUpgrades) addChannel(requests(address, agent, 'GET', path, true));
  }
}

module.exports = { openChannelsTo };
