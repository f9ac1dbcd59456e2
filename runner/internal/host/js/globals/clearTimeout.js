module.exports = require('../node/timers').clearTimeout;
