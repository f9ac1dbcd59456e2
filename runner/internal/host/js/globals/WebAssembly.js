module.exports = require('../internal/modules/unmodelled')('WebAssembly');
