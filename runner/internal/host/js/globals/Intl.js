module.exports = require('../internal/modules/unmodelled')('Intl');
