// What a web framework or socket library would hand to a handler, for those that are stubs.

const loop = require('../internal/loop');
const EventEmitter = require('../node/events');
const { wantedFor } = require('./launch');
const { fields, sample } = require('./samples');
const { stub } = require('./stub');

/** @typedef {import('./stub').Admit} Admit */

/**
 * An emitter with the given members, and made-up ones under any other name.
 * @type {(members: object, makeUp: (name: string) => unknown) => any}
 */
function emitterWith(members, makeUp) {
  return new Proxy(Object.assign(new EventEmitter(), members), {
    get(/** @type {any} */ target, key) {
      if (!(key in target) && typeof key === 'string' && key !== 'then' && !key.startsWith('_'))
        target[key] = makeUp(key);
      return target[key];
    },
  });
}

/** @type {(word: string, admit: Admit) => Record<string, unknown>} Has every field that is asked for. */
const anyFields = (word, admit) =>
  new Proxy(fields(word), {
    get: (known, key) =>
      typeof key === 'string' && key !== 'then' && key !== 'toJSON' && !(key in known)
        ? sample(key, word, admit)
        : Reflect.get(known, key),
  });

/** The connection that requests share, as they do under keep-alive. */
const sharedSocket = Object.assign(new EventEmitter(), { remoteAddress: '127.0.0.1' });

/**
 * Lets a request be read as a stream. Most are not, so the stream is made at its first use.
 * @type {(request: any, word: string) => void}
 */
function streamBody(request, word) {
  /** @type {any} */
  let stream;
  const open = () =>
    (stream ??= require('../node/stream')
      .Readable.from([require('../node/buffer').Buffer.from(JSON.stringify(fields(word)))], { objectMode: false })
      .on('data', (/** @type {unknown} */ chunk) => request.emit('data', chunk))
      .on('end', () => request.emit('end')));
  request.pipe = (/** @type {unknown[]} */ ...args) => open().pipe(...args);
  request.on('newListener', (/** @type {string} */ event) => event === 'data' && open());
}

const ENDS_RESPONSE = ['end', 'send', 'json', 'sendStatus', 'sendFile', 'redirect', 'render'];

/**
 * A request and its response. They also pass for Koa's context and Fastify's and Hapi's pair.
 * @type {(word: string, admit: Admit, answered: (answer: unknown) => void) => { request: any, response: any, hangUp: () => void }}
 */
function exchange(word, admit, answered) {
  let isClosed = false;
  function hangUp() {
    if (isClosed) return;
    isClosed = true;
    request.emit('close');
    response.emit('close');
  }
  /** @param {unknown} body */
  function end(body) {
    answered(body);
    loop.nextTick(() => {
      if (!isClosed) response.emit('finish');
      hangUp();
    });
    return response;
  }
  const response = emitterWith({ statusCode: 200, locals: {}, headersSent: false, writableEnded: false }, (name) =>
    ENDS_RESPONSE.includes(name) ? end : () => response,
  );
  response.raw = response;
  const body = anyFields(word, admit);
  const content = {
    body,
    payload: body,
    query: body,
    params: body,
    headers: new Proxy({}, { get: () => word }),
    json: async () => body,
  };
  const method = wantedFor('method') ?? 'GET';
  const request = emitterWith(
    { method, url: `/${word}`, path: `/${word}`, socket: sharedSocket, connection: sharedSocket, ...content },
    (name) => stub(admit, name),
  );
  streamBody(request, word);
  Object.assign(request, { request, req: request, raw: request, res: response, response });
  return { request, response, hangUp };
}

/** @type {(admit: Admit) => any} One client of a socket library. */
const clientSocket = (admit) => emitterWith({ readyState: 1, OPEN: 1 }, (name) => stub(admit, name));

module.exports = { exchange, clientSocket, anyFields };
