module.exports = require('../internal/events/abort').AbortSignal;
