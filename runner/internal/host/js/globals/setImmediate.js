module.exports = require('../node/timers').setImmediate;
