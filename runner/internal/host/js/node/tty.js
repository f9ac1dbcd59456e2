// A modelled program's standard streams are pipes.
module.exports = { isatty: () => false };
require('../internal/unmodelled')(module.exports, 'tty', ['ReadStream', 'WriteStream']);
