// How an error is shown: its stack, then the properties that the stack does not already tell.

const { polish } = require('../language/errors');

/**
 * A subclass that sets no name of its own is still shown by its class.
 * @type {(stack: string, name: string, className: string | null) => string}
 */
function namedAfterClass(stack, name, className) {
  if (!className || !/(Error|Exception)$/.test(className) || className === name || !name.endsWith('Error')) {
    return stack;
  }
  if (!stack.startsWith(name) || !/^($|[:\n])/.test(stack.slice(name.length))) return stack;
  return (className.includes(name) ? className : `${className} [${name}]`) + stack.slice(name.length);
}

/** @type {import('./shapes').Shaper} */
module.exports = function errorShape(error, identity, printer) {
  polish(error);
  const stack = typeof error.stack === 'string' && error.stack ? error.stack : Error.prototype.toString.call(error);
  const text = namedAfterClass(stack, String(error.name), identity.name);
  const hasFrames = text.includes('\n    at ', text.indexOf(error.message) + String(error.message).length);
  const toldByStack = (/** @type {string | symbol} */ key) =>
    !printer.options.showHidden &&
    (key === 'name' || key === 'message' || key === 'stack') &&
    stack.includes(error[key]);
  const linked = ['cause' in error && 'cause', Array.isArray(error.errors) && 'errors'].filter((key) => key !== false);
  return {
    open: '{',
    close: '}',
    head: (hasFrames ? text : `[${text}]`).replaceAll('\n', `\n${' '.repeat(printer.indent)}`),
    keys: (keys) => [...new Set([...keys.filter((key) => !toldByStack(key)), ...linked])],
  };
};
