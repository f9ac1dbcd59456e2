module.exports = require('../internal/fetch/messages').Response;
