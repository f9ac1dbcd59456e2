module.exports = require('../node/timers').clearInterval;
