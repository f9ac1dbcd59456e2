const { invalidArgType } = require('../errors');
const loop = require('../loop');
const { validateString } = require('../validate');

/** @typedef {Error & { code?: string, detail?: string }} Warning */

/** @type {(message: string, typeOrOptions: any, code: unknown) => Warning} */
function makeWarning(message, typeOrOptions, code) {
  const options = typeof typeOrOptions === 'object' && typeOrOptions && !Array.isArray(typeOrOptions) ? typeOrOptions : { type: typeOrOptions, code };
  /** @type {Warning} */
  const warning = new Error(message);
  if (options.type !== undefined && typeof options.type !== 'function') validateString(options.type, 'type');
  warning.name = (typeof options.type === 'string' && options.type) || 'Warning';
  if (options.code !== undefined && typeof options.code !== 'function') {
    validateString(options.code, 'code');
    warning.code = options.code;
  }
  if (typeof options.detail === 'string') warning.detail = options.detail;
  return warning;
}

/** @type {(warning: string | Warning, typeOrOptions?: unknown, code?: unknown) => void} */
function emitWarning(warning, typeOrOptions, code) {
  const process = require('../../node/process');
  const error = typeof warning === 'string' ? makeWarning(warning, typeOrOptions, code) : warning;
  if (!(error instanceof Error)) throw invalidArgType('warning', ['Error', 'string'], warning);
  const deprecation = error.name === 'DeprecationWarning';
  if (deprecation && Reflect.get(process, 'noDeprecation')) return;
  loop.nextTick(() => {
    if (deprecation && Reflect.get(process, 'throwDeprecation')) throw error;
    process.emit('warning', error);
  });
}

/** @param {Warning} warning */
function print(warning) {
  if (!(warning instanceof Error)) return;
  const code = warning.code ? `[${warning.code}] ` : '';
  const detail = warning.detail ? `\n${warning.detail}` : '';
  loop.write(2, `(node:${require('../core').pid()}) ${code}${warning}${detail}\n`);
}

module.exports = { emitWarning, print };
