/**
 * Makes the one instance of a web-platform class that programs cannot construct.
 * @template {object} Members
 * @param {string} name
 * @param {Members} members They become the class's prototype.
 * @returns {Members}
 */
module.exports = function singleton(name, members) {
  function Class() {
    throw require('./errors').illegalConstructor();
  }
  Object.defineProperties(Class, { name: { value: name }, prototype: { value: members } });
  Object.defineProperties(members, {
    constructor: { value: Class, writable: true, configurable: true },
    [Symbol.toStringTag]: { value: name, configurable: true },
  });
  return Object.create(members);
};
