// The errors that streams raise, with Node's codes and messages.

const { codedError } = require('../errors');

const messages = {
  ERR_MULTIPLE_CALLBACK: 'Callback called multiple times',
  ERR_STREAM_CANNOT_PIPE: 'Cannot pipe, not readable',
  ERR_STREAM_PREMATURE_CLOSE: 'Premature close',
  ERR_STREAM_PUSH_AFTER_EOF: 'stream.push() after EOF',
  ERR_STREAM_UNABLE_TO_PIPE: 'Cannot pipe to a closed or destroyed stream',
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: 'stream.unshift() after end event',
  ERR_STREAM_WRITE_AFTER_END: 'write after end',
};

/** @param {keyof typeof messages} code */
const streamError = (code) => codedError(Error, code, messages[code]);

/** @param {string} method */
const destroyedError = (method) =>
  codedError(Error, 'ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`);

/** @param {string} method */
const notImplemented = (method) =>
  codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', `The ${method}() method is not implemented`);

const nullValue = () => codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');

/**
 * @param {string} expected
 * @param {string} name The function that returned something else.
 * @param {unknown} value
 */
function invalidReturn(expected, name, value) {
  const got = value === undefined || value === null ? value : `type ${typeof value} (${String(value)})`;
  const message = `Expected ${expected} to be returned from the "${name}" function but got ${got}.`;
  return codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
}

/**
 * One error that stands for both, where both are present and differ.
 * @param {any} first
 * @param {any} second
 */
function bothErrors(first, second) {
  if (!first || !second || first === second) return first || second;
  return Object.assign(new AggregateError([second, first], second.message), { code: second.code });
}

module.exports = { streamError, destroyedError, notImplemented, nullValue, invalidReturn, bothErrors };
