const { nextTick } = require('../internal/loop');
const { LineReader, ask, promisedQuestion } = require('../internal/readline');

/** @import { AnyStream, Callback } from '../internal/stream/types' */

class Interface extends LineReader {
  /**
   * @param {string} query
   * @param {any} options
   * @param {(line: string) => void} [callback]
   */
  question(query, options, callback) {
    const answer = typeof options === 'function' ? options : callback;
    if (answer) this[ask](query, options?.signal, answer);
  }
}

Reflect.set(Interface.prototype.question, Symbol.for('nodejs.util.promisify.custom'), promisedQuestion);

/**
 * Writes a terminal's control sequences.
 * @param {AnyStream | null | undefined} stream
 * @param {string[]} sequences
 * @param {Callback} [callback]
 */
function control(stream, sequences, callback) {
  if (stream && sequences.length) return stream.write(sequences.map((sequence) => `\x1b[${sequence}`).join(''), callback);
  if (callback) nextTick(callback, null);
  return true;
}

/** @type {(distance: number, back: string, forward: string) => string[]} */
const move = (distance, back, forward) => (distance ? [Math.abs(distance) + (distance < 0 ? back : forward)] : []);

module.exports = {
  Interface,
  /** @param {unknown[]} args */
  createInterface: (...args) => new Interface(...args),
  /** @type {(stream: AnyStream, x: number, y?: number | Callback, callback?: Callback) => boolean} */
  cursorTo: (stream, x, y, callback) =>
    typeof y === 'number' ? control(stream, [`${y + 1};${x + 1}H`], callback) : control(stream, [`${x + 1}G`], y ?? callback),
  /** @type {(stream: AnyStream, dx: number, dy: number, callback?: Callback) => boolean} */
  moveCursor: (stream, dx, dy, callback) => control(stream, [...move(dx, 'D', 'C'), ...move(dy, 'A', 'B')], callback),
  /** @type {(stream: AnyStream, direction: number, callback?: Callback) => boolean} */
  clearLine: (stream, direction, callback) => control(stream, [direction < 0 ? '1K' : direction > 0 ? '0K' : '2K'], callback),
  /** @type {(stream: AnyStream, callback?: Callback) => boolean} */
  clearScreenDown: (stream, callback) => control(stream, ['0J'], callback),
};

require('../internal/lazy')(module.exports, { promises: () => require('./readline/promises') });
require('../internal/unmodelled')(module.exports, 'readline', ['emitKeypressEvents']);
