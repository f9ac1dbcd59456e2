module.exports = require('../internal/ports/message-event');
