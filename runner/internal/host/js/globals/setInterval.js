module.exports = require('../node/timers').setInterval;
