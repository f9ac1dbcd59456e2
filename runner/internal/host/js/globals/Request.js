module.exports = require('../internal/fetch/messages').Request;
