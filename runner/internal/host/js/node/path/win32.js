// Of Windows paths, only taking one apart is modelled: archivers do that on every system, to refuse absolute entries.
// Packages take the other names at load and use them only on Windows.

const { validateString } = require('../../internal/validate');
const posix = require('../path');

/** A server and its share, a drive, or a bare separator, with backslashes turned into slashes. */
const ROOT = /^(\/\/[^/]+\/+[^/]+\/?|[a-z]:\/?|\/|)/i;

/** @param {string} text */
function slashed(text) {
  validateString(text, 'path');
  return text.replaceAll('\\', '/');
}

/** @param {string} text */
const isAbsolute = (text) => /^([a-z]:)?\//i.test(slashed(text));

/** @param {string} text */
function parse(text) {
  const rest = slashed(text).replace(ROOT, '');
  const root = text.slice(0, text.length - rest.length);
  const { dir, base, ext, name } = posix.parse(`/${rest}`);
  return { root, dir: text.slice(0, root.length + dir.length - 1), base, ext, name };
}

const win32 = { sep: '\\', delimiter: ';', posix, isAbsolute, parse };
const functions = Object.keys(posix).filter((name) => name !== 'win32' && !(name in win32));
require('../../internal/unmodelled')(win32, 'path.win32', functions);

module.exports = Object.assign(win32, { win32 });
