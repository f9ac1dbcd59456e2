const { frames } = require('../modules/native');
const { validateInteger } = require('../validate');

const MOST_FRAMES = 200;

/**
 * util.getCallSites. As in a stack trace, Node's own frames are left out.
 * @param {number | object} [count] The options may come in its place.
 */
module.exports = function getCallSites(count) {
  const wanted = count === undefined || typeof count === 'object' ? 10 : count;
  validateInteger(wanted, 'frameCount', 1, MOST_FRAMES);
  return [...frames()].slice(0, wanted).map(({ name, file, line, column }) => ({
    __proto__: null,
    functionName: name,
    scriptName: file,
    lineNumber: line,
    columnNumber: column,
    column,
  }));
};
