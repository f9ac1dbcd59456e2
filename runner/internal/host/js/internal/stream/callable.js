// Node's stream classes predate `class`: programs call them without `new`, and subclass them with
// `Readable.call(this)`. The model keeps real classes, and lends them the caller's object instead.

/** @type {(target: unknown) => unknown} */
const newTarget = native('newTarget');

/** @type {object | undefined} */
let lent;

/** The object that the root constructor must initialise in place of a new one, if there is one. */
function takeLent() {
  const object = lent;
  lent = undefined;
  return object;
}

/**
 * Makes a descendant of Stream callable as a plain function too.
 * @template {new (...args: any[]) => object} T
 * @param {T} Class
 * @returns {T}
 */
function callable(Class) {
  /**
   * @this {object}
   * @param {unknown[]} args
   * @returns {object}
   */
  function Constructor(...args) {
    if (newTarget(new.target)) return Reflect.construct(Class, args, new.target);
    if (this instanceof Constructor) lent = this;
    return Reflect.construct(Class, args, Constructor);
  }
  Object.defineProperty(Constructor, 'name', { value: Class.name });
  Constructor.prototype = Class.prototype;
  Class.prototype.constructor = Constructor;
  return Object.setPrototypeOf(Constructor, Class);
}

module.exports = { callable, takeLent };
