module.exports = require('../internal/fetch/headers');
