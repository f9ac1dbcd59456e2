// The line reader behind readline and readline/promises, for input that is not a terminal.

const EventEmitter = require('../node/events');
const { StringDecoder } = require('../node/string_decoder');
const { abortError, codedError } = require('./errors');
const loop = require('./loop');
const { Subscriptions, onAbort } = require('./stream/listen');
const { validateAbortSignal } = require('./validate');

/** @import { AnyStream, Signal } from './stream/types' */

const lineEnd = loop.version >= 24 ? /\r\n|[\r\n\u2028\u2029]/ : /\r\n|[\r\n]/;
const ask = Symbol('ask');
const usedAfterClose = () => codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');

class LineReader extends EventEmitter {
  line = '';
  terminal = false;
  /** @type {string[]} Only a terminal adds to it. */
  history;
  paused = false;
  /** @type {boolean | undefined} */
  closed;
  #decoder = new StringDecoder('utf8');
  #partial = '';
  /** @type {number | undefined} When a chunk ended in CR, whose LF may still come. */
  #carriageReturnAt;
  /** @type {{answer(line: string): void, oldPrompt: string} | undefined} */
  #question;
  /** @type {AsyncIterator<unknown> | undefined} */
  #lines;
  #prompt;

  /** @param {any[]} args Options, or the input, output, completer and terminal flag. */
  constructor(...args) {
    super();
    const options = args[0]?.input ? args[0] : { input: args[0], output: args[1], terminal: args[3] };
    if (options.terminal ?? options.output?.isTTY) loop.unsupported('readline on a terminal');
    validateAbortSignal(options.signal, 'options.signal');
    /** @type {AnyStream} */
    this.input = options.input;
    /** @type {AnyStream | undefined} */
    this.output = options.output;
    this.crlfDelay = Math.max(100, options.crlfDelay ?? 0);
    this.history = options.history ?? [];
    this.#prompt = options.prompt ?? '> ';

    const listeners = new Subscriptions();
    listeners.add(this.input, 'error', (error) => this.emit('error', error));
    listeners.add(this.input, 'data', (chunk) => this.#take(chunk));
    listeners.add(this.input, 'end', () => {
      if (this.#partial) this.emit('line', this.#partial);
      this.close();
    });
    this.once('close', listeners.cancel);
    if (options.signal?.aborted) loop.nextTick(() => this.close());
    else if (options.signal) this.once('close', onAbort(options.signal, () => this.close()));
    this.input.resume();
  }

  /** @param {string | Uint8Array} chunk */
  #take(chunk) {
    let text = this.#decoder.write(chunk);
    if (this.#carriageReturnAt !== undefined && loop.peek() - this.#carriageReturnAt <= this.crlfDelay) text = text.replace(/^\n/, '');
    this.#carriageReturnAt = text.endsWith('\r') ? loop.peek() : undefined;
    const lines = text.split(lineEnd);
    lines[0] = this.#partial + lines[0];
    this.#partial = /** @type {string} */ (lines.pop());
    for (const line of lines) {
      const answer = this.#dropQuestion();
      if (answer) answer(line);
      else this.emit('line', line);
    }
  }

  #dropQuestion() {
    const question = this.#question;
    this.#question = undefined;
    if (question) this.#prompt = question.oldPrompt;
    return question?.answer;
  }

  /**
   * @param {string} query
   * @param {Signal | undefined} signal
   * @param {(line: string) => void} answer
   * @param {() => void} [aborted]
   */
  [ask](query, signal, answer, aborted) {
    validateAbortSignal(signal, 'options.signal');
    if (signal?.aborted) return aborted?.();
    if (this.closed) throw usedAfterClose();
    const stopListening = onAbort(signal, () => {
      if (this.#dropQuestion()) this.output?.write('\r\n');
      aborted?.();
    });
    // A second question only repeats the first one's prompt.
    if (!this.#question) {
      /** @param {string} line */
      const answerOnce = (line) => {
        stopListening();
        answer(line);
      };
      this.#question = { answer: answerOnce, oldPrompt: this.#prompt };
      this.#prompt = query;
    }
    this.prompt();
  }

  /** @param {string} prompt */
  setPrompt(prompt) {
    this.#prompt = prompt;
  }

  getPrompt() {
    return this.#prompt;
  }

  prompt() {
    if (this.paused) this.resume();
    this.output?.write(this.#prompt);
  }

  /** @param {string | Uint8Array} data */
  write(data) {
    this.#checkOpen();
    if (this.paused) this.resume();
    if (data !== undefined) this.#take(data);
  }

  #checkOpen() {
    if (this.closed && loop.version >= 24) throw usedAfterClose();
  }

  pause() {
    return this.#setPaused(true, 'pause');
  }

  resume() {
    return this.#setPaused(false, 'resume');
  }

  /**
   * @param {boolean} paused
   * @param {'pause' | 'resume'} action
   */
  #setPaused(paused, action) {
    this.#checkOpen();
    if (this.paused === paused) return undefined;
    this.input[action]();
    this.paused = paused;
    this.emit(action);
    return this;
  }

  close() {
    if (this.closed && loop.version >= 24) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  }

  [Symbol.dispose ?? Symbol.for('nodejs.dispose')]() {
    this.close();
  }

  [Symbol.asyncIterator]() {
    const options = { close: ['close'], highWaterMark: 1024 };
    return (this.#lines ??= require('./events/waiting').on(this, 'line', options, ([line]) => line));
  }
}

/**
 * @this {LineReader}
 * @param {string} query
 * @param {{signal?: Signal}} [options]
 * @returns {Promise<string>}
 */
function promisedQuestion(query, options) {
  const signal = options?.signal;
  return new Promise((resolve, reject) => this[ask](query, signal, resolve, () => reject(abortError(signal?.reason))));
}

require('./unmodelled')(LineReader.prototype, 'readline.Interface', ['clearLine', 'getCursorPos']);

module.exports = { LineReader, ask, promisedQuestion };
