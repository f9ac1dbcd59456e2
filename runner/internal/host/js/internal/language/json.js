// Loading this module gives JSON.parse V8's error messages.

const hooks = require('../hooks');

const { parse: nativeParse } = JSON;

/** @type {typeof JSON.parse} */
const parse = (text, reviver) => {
  const source = `${text}`;
  try {
    return nativeParse(source, reviver);
  } catch (error) {
    const standIn = hooks.concrete?.(source, 'json');
    if (standIn) return standIn;
    const message = require('./json-fault')(source);
    throw message === undefined ? error : new SyntaxError(message);
  }
};

Object.defineProperty(JSON, 'parse', { value: parse });

module.exports = { parse };
