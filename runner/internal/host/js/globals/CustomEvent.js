module.exports = require('../internal/events/event').CustomEvent;
