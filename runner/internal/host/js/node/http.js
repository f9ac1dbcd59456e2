const { validateHeaderName, validateHeaderValue } = require('../internal/http/fields');
const { METHODS, STATUS_CODES } = require('../internal/http/names');
const defineLazily = require('../internal/lazy');

/** @param {new (...args: any[]) => object} Class */
const callable = (Class) => require('../internal/stream/callable').callable(Class);

/** @type {Record<string, any>} */
const http = {
  METHODS,
  STATUS_CODES,
  createServer: (/** @type {any[]} */ ...args) => new http.Server(...args),
  get: (/** @type {any[]} */ ...args) => new http.ClientRequest(...args).end(),
  request: (/** @type {any[]} */ ...args) => new http.ClientRequest(...args),
  validateHeaderName,
  validateHeaderValue,
};

defineLazily(http, {
  Agent: () => callable(require('../internal/http/agent').Agent),
  ClientRequest: () => callable(require('../internal/http/request').ClientRequest),
  IncomingMessage: () => callable(require('../internal/http/incoming').IncomingMessage),
  MessageEvent: () => require('../globals/MessageEvent'),
  OutgoingMessage: () => callable(require('../internal/http/outgoing').OutgoingMessage),
  Server: () => callable(require('../internal/http/server')),
  ServerResponse: () => callable(require('../internal/http/response')),
  globalAgent: () => new http.Agent({ keepAlive: true, timeout: 5000 }),
  maxHeaderSize: () => require('../internal/http/parser').MAX_HEAD,
});

module.exports = http;

require('../internal/unmodelled')(http, 'http', ['WebSocket', 'CloseEvent', 'setGlobalProxyFromEnv', 'setMaxIdleHTTPParsers']);
