// An async generator keeps its this, arguments, super and parameters, and has the built-in prototypes.
// orders: 1
class Base {
  name = 'base';
  async *items(prefix) { yield prefix + this.name; }
}
class Derived extends Base {
  async *[Symbol.asyncIterator]() { yield* super.items('super '); yield* this.#own(1, 2); }
  async *#own(first = console.log('unused')) { var first; yield `${first} of ${arguments.length}`; }
}
async function* eager(x = console.log('parameters run at the call')) { console.log('the body waits'); }
const bound = async function* () {};
console.log(bound.name, bound[Symbol.toStringTag]);
const pending = eager();
console.log(String(pending), eager.constructor.name, pending[Symbol.asyncIterator]() === pending);
console.log(Symbol.asyncIterator in Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype));
(async () => {
  for await (const item of new Derived()) console.log(item);
  await pending.next();
})();
