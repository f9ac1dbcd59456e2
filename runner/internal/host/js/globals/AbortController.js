module.exports = require('../internal/events/abort').AbortController;
