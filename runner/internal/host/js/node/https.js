// HTTP with other defaults. TLS is left out: no certificate is checked, and no handshake takes turns.

const { readArguments } = require('../internal/http/request');
const { callable } = require('../internal/stream/callable');
const http = require('./http');

class Agent extends http.Agent {
  /** @param {object} [options] */
  constructor(options) {
    super({ defaultPort: 443, protocol: 'https:', ...options });
  }
}

class Server extends http.Server {}

/** @param {any[]} args */
function request(...args) {
  const [options, callback] = readArguments(args);
  return new http.ClientRequest({ ...options, _defaultAgent: https.globalAgent }, callback);
}

const https = {
  Agent: callable(Agent),
  Server: callable(Server),
  createServer: (/** @type {any[]} */ ...args) => Reflect.construct(Server, args),
  get: (/** @type {any[]} */ ...args) => request(...args).end(),
  globalAgent: new Agent({ keepAlive: true, timeout: 5000 }),
  request,
};

module.exports = https;
