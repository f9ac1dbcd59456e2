const globalConsole = require('../../node/console');
const { codedError } = require('../errors');
const { validateInteger, validateObject } = require('../validate');
const consoleMethods = require('./methods');

/** @type {(stream: any, name: string, ignoreErrors: boolean) => (text: string) => void} */
function writerOn(stream, name, ignoreErrors) {
  if (typeof stream?.write !== 'function') {
    throw codedError(
      TypeError,
      'ERR_CONSOLE_WRITABLE_STREAM',
      `Console expects a writable stream instance for ${name}`,
    );
  }
  if (!ignoreErrors) return (text) => stream.write(text);
  const swallow = (/** @type {unknown} */ error) => {
    if (error && stream.listenerCount('error') === 0) stream.once('error', () => {});
  };
  return (text) => {
    try {
      stream.write(text, swallow);
    } catch {
      // A console that ignores errors also ignores those that its stream throws.
    }
  };
}

/**
 * A console on streams of the program's choice. Node lets it be called without `new`.
 * @this {any}
 * @param {any} first The options, or the stream for stdout.
 * @param {any} [stderr]
 * @param {boolean} [ignoreErrors]
 * @returns {any}
 */
function Console(first, stderr, ignoreErrors) {
  if (this === globalConsole || !(this instanceof Console)) {
    return Reflect.construct(Console, [first, stderr, ignoreErrors]);
  }
  const options = !first || typeof first.write === 'function' ? { stdout: first, stderr, ignoreErrors } : first;
  const { groupIndentation = 2, inspectOptions, colorMode } = options;
  validateInteger(groupIndentation, 'groupIndentation', 0, 1000);
  if (inspectOptions !== undefined) validateObject(inspectOptions, 'options.inspectOptions');
  const methods = consoleMethods({
    out: writerOn(options.stdout, 'stdout', options.ignoreErrors ?? true),
    err: writerOn(options.stderr ?? options.stdout, 'stderr', options.ignoreErrors ?? true),
    groupWidth: groupIndentation,
    inspectOptions: colorMode === true ? { ...inspectOptions, colors: true } : inspectOptions,
  });
  // A subclass's overrides reach these through `super`.
  instances.set(this, methods);
  for (const name of Object.keys(methods)) Reflect.set(this, name, Reflect.get(this, name).bind(this));
  return this;
}

/** @type {WeakMap<object, ReturnType<typeof consoleMethods>>} */
const instances = new WeakMap();

for (const name of Object.keys(globalConsole).filter((key) => key !== 'Console')) {
  Reflect.set(
    Console.prototype,
    name,
    /** @this {object} @param {unknown[]} args */ function (...args) {
      instances.get(this)?.[name]?.(...args);
    },
  );
}

Object.defineProperty(Console, Symbol.hasInstance, {
  /** @type {(this: Function, value: any) => boolean} */
  value(value) {
    return Object.prototype.isPrototypeOf.call(this.prototype, value) || (this === Console && value === globalConsole);
  },
});

module.exports = Console;
