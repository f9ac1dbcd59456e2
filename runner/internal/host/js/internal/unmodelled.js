const hooks = require('./hooks');
const defineLazily = require('./lazy');
const loop = require('./loop');

/**
 * Gives a module the members that Node has and looplint does not model. Using one stops the run.
 * @param {object} target
 * @param {string} owner
 * @param {string[]} functions
 * @param {string[]} [objects]
 */
module.exports = function unmodelled(target, owner, functions, objects = []) {
  for (const name of objects) defineLazily(target, { [name]: () => require('./modules/unmodelled')(`${owner}.${name}`) });
  for (const name of functions) {
    const stop = function () {
      loop.unsupported(`${owner}.${name}`);
    };
    Reflect.set(target, name, hooks.unmodelled?.(`${owner}.${name}`) ?? stop);
  }
};
