const hooks = require('./hooks');
const loop = require('./loop');

/**
 * Gives a module the functions that Node has and looplint does not model. Calling one stops the run.
 * @param {object} target
 * @param {string} owner
 * @param {string[]} names
 */
module.exports = function unmodelled(target, owner, names) {
  for (const name of names) {
    const stop = function () {
      loop.unsupported(`${owner}.${name}`);
    };
    Reflect.set(target, name, hooks.unmodelled?.(`${owner}.${name}`) ?? stop);
  }
};
