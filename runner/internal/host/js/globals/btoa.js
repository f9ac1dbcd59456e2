const Buffer = require('./Buffer');

/** @param {unknown} data */
module.exports = function btoa(data) {
  if (/[\u0100-\uffff]/.test(`${data}`)) {
    throw new (require('./DOMException'))('Invalid character', 'InvalidCharacterError');
  }
  return Buffer.from(`${data}`, 'latin1').toString('base64');
};
