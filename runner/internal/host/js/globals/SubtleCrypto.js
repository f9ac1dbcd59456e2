module.exports = require('./crypto').subtle.constructor;
