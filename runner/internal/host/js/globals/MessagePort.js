module.exports = require('../internal/ports/port').MessagePort;
