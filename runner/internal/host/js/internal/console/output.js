// Where the global console writes. Most programs never touch process.stdout, and need no stream built for them.

const loop = require('../loop');

/**
 * process.stdout and process.stderr by descriptor, once they exist: a program may have replaced their `write`.
 * @type {Record<number, { write(text: string): unknown } | undefined>}
 */
const streams = {};

/** @param {number} fd */
const writerTo = (fd) => (/** @type {string} */ text) => {
  const stream = streams[fd];
  if (stream) stream.write(text);
  else loop.write(fd, text);
};

module.exports = { streams, writerTo };
