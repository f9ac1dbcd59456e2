module.exports = require('../node/timers').clearImmediate;
