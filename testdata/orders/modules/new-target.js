// A function that is called from within a constructor is not itself being constructed.
const { Readable } = require('node:stream');
const util = require('node:util');

process.noDeprecation = true;

function Factory() {
  if (!new.target) return new Factory();
  this.made = true;
}
function plain() {
  return new.target?.name;
}
function later() {
  return () => new.target?.name;
}
function Defaulted(name = new.target?.name) {
  return { name };
}
function* generator() {
  yield new.target;
}
async function awaiting() {
  return new.target;
}
async function* both() {
  yield new.target;
}

class Outer {
  field = [new.target, plain()];

  constructor() {
    this.seen = [Factory(), plain(), later()(), new later()(), Defaulted(), new Defaulted(), this.method(), ...generator()];
    this.stream = Readable() instanceof Readable;
    this.deprecated = util.deprecate(() => 'called', 'old')();
    this.own = new.target.name;
    setImmediate(() => console.log('arrow', new.target.name));
    awaiting().then((target) => console.log('async', target));
    both().next().then(({ value }) => console.log('async generator', value));
  }

  method() {
    return new.target;
  }
}
class Inner extends Outer {}

console.log(new Inner());
console.log(new (Factory.bind())(), Reflect.construct(Defaulted, [], Inner), new (new Proxy(Defaulted, {}))().name);
console.log(
  new (function Wrapper() {
    return class {
      static field = new.target;
      static {
        this.block = new.target;
      }
    };
  })(),
);
