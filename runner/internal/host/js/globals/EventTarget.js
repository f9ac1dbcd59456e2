module.exports = require('../internal/events/target').EventTarget;
