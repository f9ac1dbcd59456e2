// fetch, over the modelled HTTP client. It takes the loop turns that Node's takes, but not the same
// number of microtasks.

const { URL } = require('../../node/url');
const hooks = require('../hooks');
const { Agent } = require('../http/agent');
const { toPairs } = require('../http/fields');
const { ClientRequest } = require('../http/request');
const loop = require('../loop');
const Content = require('./content');
const { NULL_BODY_STATUSES, Request, Response, takeContent } = require('./messages');

/** @typedef {{ url: any, method: string, headers: Record<string, string>, content: Content | null, signal: any }} Hop */

const MOST_REDIRECTS = 20;
const REDIRECTS = [301, 302, 303, 307, 308];
const DEFAULT_HEADERS = { accept: '*/*', 'accept-language': '*', 'sec-fetch-mode': 'cors', 'user-agent': 'node', 'accept-encoding': 'gzip, deflate' };

/** Node's fetch can use a connection again only from the check phase after its response. */
class Pool extends Agent {
  /** @type {(event: string | symbol, ...args: any[]) => boolean} */
  emit(event, ...args) {
    if (event !== 'free') return super.emit(event, ...args);
    require('../../node/timers').setImmediate(() => super.emit(event, ...args));
    return true;
  }
}

// Node compiles its fetch at the first call, which holds the loop up for at least this long.
require('../core').block(15);

const agent = new Pool({ keepAlive: true, scheduling: 'fifo' });

/** @param {unknown} cause */
const failed = (cause) => new TypeError('fetch failed', { cause });

const otherSideClosed = () => Object.assign(new Error('other side closed'), { name: 'SocketError', code: 'UND_ERR_SOCKET' });

/**
 * @param {any} request
 * @param {Content | null} content
 */
async function sendBody(request, content) {
  if (!content || content.complete) return request.end(await content?.all());
  for (let index = 0, chunk; (chunk = await content.chunk(index)); index++) request.write(chunk);
  return request.end();
}

/**
 * @param {any} message
 * @param {string} method
 */
function receiveBody(message, method) {
  if (message.headers['content-encoding']) loop.unsupported(`fetch of a ${message.headers['content-encoding']} body`);
  const content = Object.assign(new Content(), { fromNetwork: true });
  content.onCancel = () => void (message.complete || message.destroy());
  message.on('data', (/** @type {Uint8Array} */ chunk) => content.push(chunk));
  message.on('end', () => content.end());
  message.on('error', () => content.fail(new TypeError('terminated', { cause: otherSideClosed() })));
  return method === 'HEAD' || NULL_BODY_STATUSES.includes(message.statusCode) ? null : content;
}

/**
 * One request, without following redirects.
 * @param {Hop} hop
 * @returns {Promise<InstanceType<typeof Response>>}
 */
function exchange({ url, method, headers, content, signal }) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    if (!/^https?:$/.test(url.protocol)) loop.unsupported(`fetch of a ${url.protocol} URL`);
    const defaultPort = url.protocol === 'https:' ? 443 : 80;
    const target = { host: url.hostname.replace(/^\[|\]$/g, ''), port: url.port, defaultPort, path: url.pathname + url.search };
    const request = new ClientRequest({ ...target, method, headers: { host: url.host, connection: 'keep-alive', ...headers }, agent });
    /** @type {Content | null} */
    let received = null;
    const abort = () => {
      reject(signal.reason);
      received?.fail(signal.reason);
      request.destroy();
    };
    signal.addEventListener('abort', abort);
    request.on('close', () => signal.removeEventListener('abort', abort));
    request.on('error', (/** @type {Error} */ error) => reject(failed(error.message === 'socket hang up' ? otherSideClosed() : error)));
    request.on('response', (/** @type {any} */ message) => {
      received = receiveBody(message, method);
      resolve(new Response(received, { status: message.statusCode, statusText: message.statusMessage, headers: toPairs(message.rawHeaders) }));
    });
    sendBody(request, content).catch((error) => request.destroy(error));
  });
}

/** @type {(hop: Hop, status: number, location: string) => Hop} */
function redirected(hop, status, location) {
  const url = new URL(location, hop.url);
  if (status === 303 ? hop.method === 'HEAD' : status > 303 || hop.method !== 'POST') return { ...hop, url };
  const headers = Object.fromEntries(Object.entries(hop.headers).filter(([name]) => !name.startsWith('content-')));
  return { ...hop, url, headers, method: 'GET', content: null };
}

/** @type {(input: unknown, init?: Record<string, any>) => Promise<InstanceType<typeof Response>>} */
async function fetch(input, init) {
  [input, init] = hooks.realArguments?.('fetch', 'fetch', [input, init]) ?? [input, init];
  const request = new Request(input, init);
  if (Reflect.get(request, 'integrity')) loop.overlook("fetch's integrity option");
  const headers = { ...DEFAULT_HEADERS, ...Object.fromEntries(request.headers) };
  /** @type {Hop} */
  let hop = { url: new URL(request.url), method: request.method, headers, content: takeContent(request), signal: request.signal };
  for (let count = 0; count <= MOST_REDIRECTS; count++) {
    const response = await exchange(hop);
    const location = REDIRECTS.includes(response.status) && request.redirect !== 'manual' && response.headers.get('location');
    if (!location) return Object.assign(response, { type: 'basic', url: hop.url.href.replace(/#.*/, ''), redirected: count > 0 });
    if (request.redirect === 'error') throw failed(new Error('unexpected redirect'));
    hop = redirected(hop, response.status, location);
  }
  throw failed(new Error('redirect count exceeded'));
}

module.exports = fetch;
