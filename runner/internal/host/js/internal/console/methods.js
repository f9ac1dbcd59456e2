// The methods of a console. Only the printing of plain values is here: the rest loads when it is called.

/**
 * @typedef {object} Printer
 * @property {(text: string) => void} out
 * @property {(text: string) => void} err
 * @property {number} groupWidth
 * @property {object} [inspectOptions]
 */

/** @param {unknown} value */
const printsAsItIs = (value) =>
  typeof value === 'string' ||
  typeof value === 'boolean' ||
  value === undefined ||
  value === null ||
  (typeof value === 'number' && !Object.is(value, -0));

/** @type {(args: unknown[], options?: object) => string} */
function format(args, options) {
  const [first] = args;
  const isTemplate = args.length > 1 && typeof first === 'string' && first.includes('%');
  if (!options && !isTemplate && args.every(printsAsItIs)) return args.map(String).join(' ');
  return require('../util/format').formatWithOptions(options ?? {}, ...args);
}

/** @param {string} message */
const warn = (message) => require('../../node/process').emitWarning(message);

/**
 * The methods need no `this`, since programs pass them around as callbacks.
 * @param {Printer} printer
 */
module.exports = function consoleMethods({ out, err, groupWidth, inspectOptions }) {
  let indent = '';
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Map<string, number>} */
  const starts = new Map();

  /** @type {(write: (text: string) => void, args: unknown[]) => void} */
  function print(write, args) {
    const text = format(args, inspectOptions);
    write(`${indent ? indent + text.replaceAll('\n', `\n${indent}`) : text}\n`);
  }

  /** @type {(method: string, label: string, data: unknown[]) => void} */
  function printElapsed(method, label, data) {
    const start = starts.get(label);
    if (start === undefined) warn(`No such label '${label}' for console.${method}()`);
    else methods.log('%s: %s', label, require('./elapsed')(require('../loop').peek() - start), ...data);
  }

  /** @type {Record<string, (...args: any[]) => void>} */
  const methods = {
    log: (...args) => print(out, args),
    info: (...args) => print(out, args),
    debug: (...args) => print(out, args),
    warn: (...args) => print(err, args),
    error: (...args) => print(err, args),
    dir(value, options) {
      print(out, [
        require('../inspect/inspect').inspect(value, { customInspect: false, ...inspectOptions, ...options }),
      ]);
    },
    time(label = 'default') {
      if (starts.has(`${label}`)) warn(`Label '${label}' already exists for console.time()`);
      else starts.set(`${label}`, require('../loop').peek());
    },
    timeEnd(label = 'default') {
      printElapsed('timeEnd', `${label}`, []);
      starts.delete(`${label}`);
    },
    timeLog: (label = 'default', ...data) => printElapsed('timeLog', `${label}`, data),
    trace(...args) {
      const frames = String(new Error().stack).replace(/^.*/, '').trimEnd();
      methods.error(`Trace${args.length > 0 ? `: ${format(args, inspectOptions)}` : ''}${frames}`);
    },
    assert(holds, ...args) {
      if (holds) return;
      if (typeof args[0] === 'string') methods.warn(`Assertion failed: ${args[0]}`, ...args.slice(1));
      else methods.warn('Assertion failed', ...args);
    },
    // Output is never a terminal, so there is nothing to clear.
    clear() {},
    count(label = 'default') {
      const count = (counts.get(`${label}`) ?? 0) + 1;
      counts.set(`${label}`, count);
      methods.log(`${label}: ${count}`);
    },
    countReset(label = 'default') {
      if (!counts.delete(`${label}`)) warn(`Count for '${label}' does not exist`);
    },
    group(...args) {
      if (args.length > 0) methods.log(...args);
      indent += ' '.repeat(groupWidth);
    },
    groupCollapsed: (...args) => methods.group(...args),
    groupEnd() {
      indent = indent.slice(groupWidth);
    },
    table: (data, columns) => methods.log(require('./table')(data, columns)),
    dirxml: (...args) => print(out, args),
  };
  return methods;
};
