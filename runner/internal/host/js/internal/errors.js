// Errors as Node's modules throw them. Programs branch on the codes and print the messages.

/** @typedef {Error & { code: string, [detail: string]: any }} CodedError */

/** @type {(value: unknown, options?: object) => string} */
const inspect = (value, options) => require('./inspect/inspect').inspect(value, options);

/** @this {CodedError} */
function codedText() {
  return `${this.name} [${this.code}]: ${this.message}`;
}

/**
 * @param {new (message: string) => Error} Base
 * @param {string} code
 * @param {string} message
 * @returns {CodedError}
 */
function codedError(Base, code, message) {
  const error = Object.assign(new Base(message), { code });
  error.stack = `${error.name} [${code}]${String(error.stack).slice(error.name.length)}`;
  return Object.defineProperty(error, 'toString', { value: codedText, writable: true, configurable: true });
}

/**
 * What follows "Received" when a value has the wrong type.
 * @param {any} value
 */
function describeType(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    return value.constructor?.name ? `an instance of ${value.constructor.name}` : inspect(value, { depth: -1 });
  }
  if (typeof value !== 'string') return `type ${typeof value} (${inspect(value)})`;
  const text = value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type string (${text.includes("'") ? JSON.stringify(text) : `'${text}'`})`;
}

/** @param {string[]} words */
const alternatives = (words) =>
  words.length < 3 ? words.join(' or ') : `${words.slice(0, -1).join(', ')}, or ${words.at(-1)}`;

/** @param {string} name */
const role = (name) => (name.includes('.') ? 'property' : 'argument');

/** @param {string[]} expected Names of types, names of classes, and free text. */
function describeExpected(expected) {
  const isType = (/** @type {string} */ word) =>
    /^(string|[Ff]unction|number|[Oo]bject|boolean|bigint|symbol)$/.test(word);
  const isClass = (/** @type {string} */ word) => !isType(word) && /^[A-Z][A-Za-z0-9]*$/.test(word);
  const classes = expected.filter(isClass);
  let types = expected.filter(isType).map((word) => word.toLowerCase());
  if (classes.length > 0 && types.includes('object')) {
    types = types.filter((word) => word !== 'object');
    classes.push('Object');
  }
  const others = expected.filter((word) => !isType(word) && !isClass(word));
  const article = others.length > 1 ? 'one of ' : /[A-Z]/.test(others[0] ?? '') ? 'an ' : '';
  return [
    types.length > 0 && `${types.length > 1 ? 'one ' : ''}of type ${alternatives(types)}`,
    classes.length > 0 && `an instance of ${alternatives(classes)}`,
    others.length > 0 && article + alternatives(others),
  ]
    .filter(Boolean)
    .join(' or ');
}

/**
 * @param {string} name
 * @param {string | string[]} expected
 * @param {unknown} value
 */
function invalidArgType(name, expected, value) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${role(name)}`;
  const message = `The ${subject} must be ${describeExpected([expected].flat())}. Received ${describeType(value)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function invalidArgValue(name, value, reason = 'is invalid') {
  const text = inspect(value);
  const shown = text.length > 128 ? `${text.slice(0, 128)}...` : text;
  return codedError(TypeError, 'ERR_INVALID_ARG_VALUE', `The ${role(name)} '${name}' ${reason}. Received ${shown}`);
}

/**
 * @param {string} name
 * @param {string} range
 * @param {unknown} value
 */
function outOfRange(name, range, value) {
  const large = (typeof value === 'bigint' || Number.isInteger(value)) && Math.abs(Number(value)) > 2 ** 32;
  const shown = inspect(value, { numericSeparator: large });
  return codedError(
    RangeError,
    'ERR_OUT_OF_RANGE',
    `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`,
  );
}

/** @param {string[]} names */
function missingArgs(...names) {
  const quoted = names.map((name) => `"${name}"`);
  const list = quoted.length < 3 ? quoted.join(' and ') : `${quoted.slice(0, -1).join(', ')}, and ${quoted.at(-1)}`;
  return codedError(
    TypeError,
    'ERR_MISSING_ARGS',
    `The ${list} argument${names.length > 1 ? 's' : ''} must be specified`,
  );
}

/** @param {string} type */
const invalidThis = (type) => codedError(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${type}`);

const illegalConstructor = () => codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');

/** @param {unknown} encoding */
const unknownEncoding = (encoding) =>
  codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${String(encoding)}`);

class AbortError extends Error {
  code = 'ABORT_ERR';
  name = 'AbortError';
}

/**
 * @param {unknown} [cause] The signal's reason.
 * @returns {CodedError}
 */
const abortError = (cause) => new AbortError('The operation was aborted', cause === undefined ? undefined : { cause });

/** @typedef {{ path?: string, dest?: string, address?: string, port?: number }} Subject What a system call acted on. */

/**
 * Node words the errors of files, of `listen`, and of sockets and processes in three ways.
 * @param {string} code
 * @param {string} text
 * @param {string} syscall
 * @param {Subject} subject
 */
function systemMessage(code, text, syscall, { path, dest, address, port }) {
  const peer = address === undefined ? '' : ` ${address}${port ? `:${port}` : ''}`;
  if (syscall === 'listen') return `listen ${code}: ${text}${peer}`;
  if (peer || /^(spawn|kill)/.test(syscall) || /^E(CONN|NOTCONN|PIPE|TIMEDOUT|CANCELED)/.test(code)) {
    return `${syscall} ${code}${peer}`;
  }
  return `${code}: ${text}, ${syscall}${path === undefined ? '' : ` '${path}'`}${dest === undefined ? '' : ` -> '${dest}'`}`;
}

/**
 * @param {string} code
 * @param {string} syscall
 * @param {Subject} [subject]
 * @returns {CodedError}
 */
function systemError(code, syscall, subject = {}) {
  const known = require('./errno');
  const [errno, text] = known[code];
  const details = Object.fromEntries(Object.entries(subject).filter(([, value]) => value !== undefined));
  return Object.assign(new Error(systemMessage(code, text, syscall, subject)), { errno, code, syscall }, details);
}

module.exports = {
  abortError,
  codedError,
  describeType,
  illegalConstructor,
  invalidArgType,
  invalidArgValue,
  invalidThis,
  missingArgs,
  outOfRange,
  systemError,
  unknownEncoding,
};
