/**
 * Names a web-platform class, and has it inspected by the public state that it keeps in private fields.
 * @template T
 * @param {{ name: string, prototype: T }} type
 * @param {(instance: T) => object} state
 * @param {number} [levels] How much of the depth the view itself uses up.
 */
module.exports = function defineView(type, state, levels = 0) {
  /** @type {(this: T & object, depth: number, options: object, inspect: Function) => string} */
  function view(depth, options, inspect) {
    const { name } = this.constructor;
    return depth < 0 ? `[${name}]` : `${name} ${inspect(state(this), { ...options, depth: depth - levels })}`;
  }
  Object.defineProperties(type.prototype, {
    [Symbol.toStringTag]: { value: type.name, configurable: true },
    [Symbol.for('nodejs.util.inspect.custom')]: { value: view, writable: true, configurable: true },
  });
};
