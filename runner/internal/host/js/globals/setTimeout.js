module.exports = require('../node/timers').setTimeout;
