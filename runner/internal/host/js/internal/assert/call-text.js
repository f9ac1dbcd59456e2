/**
 * The source of the call that the program is making, as far as it lies on one line.
 * @returns {string}
 */
module.exports = function callText() {
  const { file, line, column } = require('../loop').site();
  /** @type {string} */
  const text = native('sourceLine')(file, line);
  const start = text.slice(0, column - 1).search(/[\w$.]*$/);
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(/(["'`])(?:\\.|(?!\1).)*\1|[()]/g)) {
    if (token === '(') depth++;
    if (token === ')' && --depth === 0) return text.slice(start, start + index + 1);
  }
  return text.slice(start);
};
