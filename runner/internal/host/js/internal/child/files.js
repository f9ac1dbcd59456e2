// What a simulated process has as its standard input and output.

const { Buffer } = require('../../node/buffer');
const loop = require('../loop');
const wire = require('../net/wire');

/**
 * @typedef {object} File
 * @property {() => Uint8Array | null | undefined} read Null at the end; undefined while nothing has come.
 * @property {(data: Uint8Array) => number} write How much there was room for, or -1 if nobody reads any more.
 * @property {import('../net/wire').End} [end] If it is a pipe.
 * @property {number} [own] If it is this process's stdout or stderr, which of them.
 * @property {number} [fd] Its number in the child, if the parent holds the other end.
 */

/**
 * @param {import('../net/wire').End} end
 * @param {number} [fd]
 * @returns {File}
 */
const pipe = (end, fd) => ({
  end,
  fd,
  read: () => (end.unread() > 0 ? wire.read(end) : end.readable() ? null : undefined),
  write: (data) => end.write(data),
});

/** @type {(take: (data: Uint8Array) => void) => File} */
const sink = (take) => ({
  read: () => null,
  write(data) {
    take(data);
    return data.length;
  },
});

const nothing = sink(() => {});

/**
 * A file that can only be read, and holds this.
 * @param {Uint8Array} data
 */
function holding(data) {
  const [writer, reader] = wire.network.pair(wire.pid, data.length);
  writer.write(data);
  writer.close();
  return pipe(reader);
}

/**
 * One of this process's own descriptors.
 * @param {number} fd
 * @returns {File}
 */
function inherited(fd) {
  if (fd === 1 || fd === 2) return { ...sink((data) => loop.write(fd, Buffer.from(data).toString())), own: fd };
  const read = () => loop.unsupported("a child that reads from one of its parent's descriptors");
  return { ...(fd === 0 ? nothing : sink(require('./disk').appenderOf(fd))), read };
}

module.exports = { holding, inherited, nothing, pipe, sink };
