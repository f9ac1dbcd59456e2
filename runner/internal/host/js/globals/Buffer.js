module.exports = require('../node/buffer').Buffer;
