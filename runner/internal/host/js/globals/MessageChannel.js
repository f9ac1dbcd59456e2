module.exports = require('../internal/ports/port').MessageChannel;
