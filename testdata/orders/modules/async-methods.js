// Libraries tell an async function from one that takes a callback by its prototype.
const { isAsyncFunction } = require('node:util').types;

const kinds = (holder) => Reflect.ownKeys(holder).map((key) => holder[key]).filter((value) => typeof value === 'function').map((fn) => `${fn.name}:${fn.constructor.name}`).join(' ');

const literal = {
  async method() {},
  async *generator() {},
  value: async function* () {},
  async [Symbol.for('computed')]() {},
  async 'quoted name'() {},
  async () {},
  asyncly() {},
  async replaced() {},
  ...{ replaced() {} },
  get untouched() {
    console.log('getter');
  },
};
console.log('made');
console.log(kinds(literal));

class Base {
  inherited() {
    return 'inherited';
  }
}
const Named = class extends Base {
  static first = this.create.constructor.name;
  static async create() {}
  async setup() {
    return super.inherited();
  }
  async *[Symbol.asyncIterator]() {
    yield 'item';
  }
};
console.log(Named.name, Named.first, kinds(Named.prototype));
console.log(isAsyncFunction(literal.method), literal.method.bind().constructor.name, { method: literal.method });
new Named().setup().then(console.log);
new Named()[Symbol.asyncIterator]().next().then(console.log);
