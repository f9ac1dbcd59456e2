// Finds the first fault in a JSON text, and words it as V8 does.

const loop = require('../loop');

/** How much of a long text is quoted on each side of the fault. */
const CONTEXT = 10;
const QUOTED_WHOLE = ['undefined', 'NaN', 'Infinity', '[object Object]'];
const LITERALS = ['true', 'false', 'null'];

/** Thrown through the scanner at the first fault. */
class Fault {
  /** @param {string} message */
  constructor(message) {
    this.message = message;
  }
}

class Scanner {
  at = 0;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /** Passes the next character if it is one of these. @param {string} characters */
  take(characters) {
    const found = this.at < this.text.length && characters.includes(this.text[this.at]);
    if (found) this.at++;
    return found;
  }

  /** @param {string} characters */
  takeAll(characters) {
    const start = this.at;
    while (this.take(characters));
    return this.at > start;
  }

  digits() {
    return this.takeAll('0123456789');
  }

  /** Passes white space, and then the character if it is next. @param {string} character */
  token(character) {
    this.takeAll(' \t\r\n');
    return this.take(character);
  }

  /** @param {string} what */
  fault(what, where = 'in JSON') {
    const lines = this.text.slice(0, this.at).split(/\r\n?|\n/);
    const place = loop.version > 20 ? ` (line ${lines.length} column ${lines[lines.length - 1].length + 1})` : '';
    return new Fault(`${what} ${where} at position ${this.at}${place}`);
  }

  unexpected() {
    const { text, at } = this;
    if (at >= text.length) return new Fault('Unexpected end of JSON input');
    if (text[at] === '"') return this.fault('Unexpected string');
    if (/[-\d]/.test(text[at])) return this.fault('Unexpected number');
    if (QUOTED_WHOLE.includes(text)) return new Fault(`"${text}" is not valid JSON`);
    const long = text.length > 2 * CONTEXT;
    const [cutsStart, cutsEnd] = [long && at >= CONTEXT, long && at < text.length - CONTEXT];
    const quoted = text.slice(cutsStart ? at - CONTEXT : 0, cutsEnd ? at + CONTEXT : undefined);
    return new Fault(`Unexpected token '${text[at]}', ${cutsStart ? '...' : ''}"${quoted}"${cutsEnd ? '...' : ''} is not valid JSON`);
  }

  whole() {
    this.value();
    this.token('');
    if (this.at < this.text.length) throw this.fault('Unexpected non-whitespace character', 'after JSON');
  }

  value() {
    if (this.token('{')) return this.object();
    if (this.take('[')) return this.array();
    if (this.take('"')) return this.string();
    const first = this.text.charAt(this.at);
    if (/[-\d]/.test(first)) return this.number();
    const literal = LITERALS.find((word) => word[0] === first);
    if (!literal || ![...literal].every((letter) => this.take(letter))) throw this.unexpected();
  }

  object() {
    if (this.token('}')) return;
    let expected = "Expected property name or '}'";
    do {
      if (!this.token('"')) throw this.fault(expected);
      this.string();
      if (!this.token(':')) throw this.fault("Expected ':' after property name");
      this.value();
      expected = 'Expected double-quoted property name';
    } while (this.token(','));
    if (!this.token('}')) throw this.fault("Expected ',' or '}' after property value");
  }

  array() {
    if (this.token(']')) return;
    do this.value();
    while (this.token(','));
    if (!this.token(']')) throw this.fault("Expected ',' or ']' after array element");
  }

  string() {
    while (!this.take('"')) {
      if (this.at >= this.text.length) throw this.fault('Unterminated string');
      if (this.text[this.at] < ' ') throw this.fault('Bad control character in string literal');
      if (this.text[this.at++] === '\\') this.escape();
    }
  }

  escape() {
    if (this.at >= this.text.length) throw this.unexpected();
    if (this.take('"\\/bfnrt')) return;
    if (!this.take('u')) throw this.fault('Bad escaped character');
    for (let i = 0; i < 4; i++) if (!this.take('0123456789abcdefABCDEF')) throw this.fault('Bad Unicode escape');
  }

  number() {
    this.take('-');
    if (this.take('0')) {
      if (/\d/.test(this.text.charAt(this.at))) throw this.unexpected();
    } else if (!this.digits()) {
      throw this.fault('No number after minus sign');
    }
    if (this.take('.') && !this.digits()) throw this.fault('Unterminated fractional number');
    if (!this.take('eE')) return;
    this.take('+-');
    if (!this.digits()) throw this.fault('Exponent part is missing a number');
  }
}

/**
 * @param {string} text
 * @returns {string | undefined} Undefined if the text is valid.
 */
module.exports = function faultIn(text) {
  try {
    return void new Scanner(text).whole();
  } catch (fault) {
    if (fault instanceof Fault) return fault.message;
    throw fault;
  }
};
