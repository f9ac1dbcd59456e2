const { LineReader, promisedQuestion } = require('../../internal/readline');

class Interface extends LineReader {}

Object.assign(Interface.prototype, { question: promisedQuestion });

module.exports = {
  Interface,
  /** @param {unknown[]} args */
  createInterface: (...args) => new Interface(...args),
};

require('../../internal/unmodelled')(module.exports, 'readline/promises', ['Readline']);
