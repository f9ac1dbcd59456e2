module.exports = require('../internal/language/disposable-stack').AsyncDisposableStack;
