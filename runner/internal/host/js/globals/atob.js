const Buffer = require('./Buffer');

/** @param {string} message */
const refusal = (message) => new (require('./DOMException'))(message, 'InvalidCharacterError');

/** @param {unknown} data */
module.exports = function atob(data) {
  const padded = `${data}`.replace(/[\t\n\f\r ]/g, '');
  const digits = padded.length % 4 === 0 ? padded.replace(/==?$/, '') : padded;
  if (/[^A-Za-z0-9+/]/.test(digits)) throw refusal('Invalid character');
  if (digits.length % 4 === 1) throw refusal('The string to be decoded is not correctly encoded.');
  return Buffer.from(digits, 'base64').toString('latin1');
};
