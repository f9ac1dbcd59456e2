module.exports = require('../internal/fetch/body-stream');
