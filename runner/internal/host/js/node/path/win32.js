// Windows paths are not modelled, but packages take these names at load and use them only on Windows.

const posix = require('../path');

const win32 = { sep: '\\', delimiter: ';', posix };
const functions = Object.keys(posix).filter((name) => name !== 'win32' && !(name in win32));
require('../../internal/unmodelled')(win32, 'path.win32', functions);

module.exports = Object.assign(win32, { win32 });
