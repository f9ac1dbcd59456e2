module.exports = require('../internal/events/event').Event;
