// What a simulated command prints to its parent's stdout. The command runs beside the parent, so its
// text can appear before any of the parent's next lines, and at the latest before its exit is reported.

const { Buffer } = require('../../node/buffer');
const { state } = require('../lifecycle');
const loop = require('../loop');
const { sink } = require('./files');

/** @type {Set<SharedOutput>} Those with text that has not appeared yet. */
const waiting = new Set();
let printing = false;

state.beforePrint.push(() => {
  for (const output of printing ? [] : waiting) {
    if (loop.choose(2, 'the parent printed before its child', 'the child printed before its parent') === 1) output.flush();
  }
});

// A child outlives a parent that does not wait for it.
require('../../node/process').on('exit', () => waiting.forEach((output) => output.flush()));

class SharedOutput {
  file = { ...sink((data) => this.#add(data)), own: 1 };

  #text = '';
  /** @type {{ cancel(): void } | undefined} */
  #due;

  /** @param {Uint8Array} data */
  #add(data) {
    this.#text += Buffer.from(data).toString();
    this.#due ??= loop.io({ api: 'child stdout', late: true, ref: false }, () => this.flush());
    waiting.add(this);
  }

  /** Removes the text that has not appeared yet. */
  take() {
    const text = this.#text;
    this.#due?.cancel();
    [this.#text, this.#due] = ['', undefined];
    waiting.delete(this);
    return text;
  }

  get pending() {
    return waiting.has(this);
  }

  flush() {
    if (!this.pending) return;
    printing = true;
    loop.write(1, this.take());
    printing = false;
  }
}

module.exports = SharedOutput;
