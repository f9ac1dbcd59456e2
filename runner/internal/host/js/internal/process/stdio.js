// The standard streams, as they are when all three are pipes: writes are synchronous, and input comes by polls.

const { streams } = require('../console/output');
const loop = require('../loop');

const PIPE_BYTES = 65536;

/** What an output stream has from being a socket, and looplint does not model. */
const SOCKET_METHODS = ['address', 'destroySoon', 'pause', 'read', 'resume', 'setTimeout', 'unpipe'];

/** @this {object} */
function itself() {
  return this;
}

/**
 * @param {number} fd
 * @param {Function} write The stream's method. It stays on the prototype, where pino looks to see if it has been replaced.
 */
function makeWritable(fd, write) {
  class Socket extends require('../../node/stream').Writable {}
  Object.assign(Socket.prototype, { write, readable: false, setEncoding: itself, setKeepAlive: itself, setNoDelay: itself });
  require('../unmodelled')(Socket.prototype, fd === 1 ? 'process.stdout' : 'process.stderr', SOCKET_METHODS);
  const decoder = new (require('../../node/string_decoder').StringDecoder)();
  const stream = new Socket({
    decodeStrings: false,
    /** @type {(chunk: string | Uint8Array, encoding: string, done: () => void) => void} */
    write(chunk, encoding, done) {
      const isText = typeof chunk === 'string' && encoding === 'utf8';
      loop.write(fd, isText ? chunk : decoder.write(require('../../node/buffer').Buffer.from(chunk, encoding)));
      done();
    },
  });
  return Object.assign(stream, { fd, _isStdio: true, ref: itself, unref: itself });
}

/**
 * Most programs only call `write` with a string, and loading the stream module costs more than all the rest of
 * their run. So the stream starts as a bare object, and a proxy behind it turns it into a Writable on any other use.
 * @param {number} fd
 */
function output(fd) {
  /** @type {any} Writable's prototype, once the stream is one. */
  let inherited;
  const become = () => {
    inherited = require('../../node/stream').Writable.prototype;
    const writable = makeWritable(fd, write);
    Object.setPrototypeOf(stream, Object.getPrototypeOf(writable));
    Object.defineProperties(stream, { ...Object.getOwnPropertyDescriptors(writable), ...Object.getOwnPropertyDescriptors(stream) });
    return stream;
  };
  /** @type {(...args: unknown[]) => boolean} */
  function write(...args) {
    if (!inherited && args.length === 1 && typeof args[0] === 'string') {
      loop.write(fd, args[0]);
      return true;
    }
    if (!inherited) become();
    return inherited.write.apply(stream, args);
  }
  const behind = new Proxy({}, {
    get: (_, name) => Reflect.get(become(), name),
    has: (_, name) => name in become(),
    getPrototypeOf: () => Object.getPrototypeOf(become()),
  });
  const stream = Object.setPrototypeOf({ fd, _isStdio: true, isTTY: undefined }, Object.setPrototypeOf({ write }, behind));
  return (streams[fd] = stream);
}

function input() {
  const { Readable } = require('../../node/stream');
  /** @type {any} A Buffer. */
  let bytes;
  let offset = 0;
  /** @type {ReturnType<typeof loop.io> | undefined} */
  let reading;
  let isHeld = true;
  const deliver = () => {
    bytes ??= require('../../node/buffer').Buffer.from(loop.input());
    const chunk = bytes.subarray(offset, (offset += PIPE_BYTES));
    reading = undefined;
    stream.push(chunk.length > 0 ? chunk : null);
  };
  const stream = new Readable({
    read() {
      reading = loop.io({ api: 'process.stdin', late: true }, deliver);
      if (!isHeld) reading.unref();
    },
    /** @type {(error: unknown, done: (error: unknown) => void) => void} */
    destroy(error, done) {
      reading?.cancel();
      done(error);
    },
  });
  /** @param {boolean} held */
  const hold = (held) => () => {
    isHeld = held;
    reading?.[held ? 'ref' : 'unref']();
    return stream;
  };
  return Object.assign(stream, { fd: 0, ref: hold(true), unref: hold(false) });
}

module.exports = { output, input };
