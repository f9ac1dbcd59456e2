module.exports = require('../internal/ports/broadcast');
