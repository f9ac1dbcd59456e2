// Each kind of value prints as it does in Node.
// orders: 1
const { inspect } = require('node:util');
class Point { x = 1; y = 2; }
class Stack extends Array {}
class Tagged { get [Symbol.toStringTag]() { return 'tag'; } }
function Old() { this.a = 1; }
const ring = { name: 'ring', inner: { list: [] } };
ring.inner.list.push(ring, ring.inner);
const rejected = Promise.reject(3);
rejected.catch(() => {});
const values = [
  [-0, 1e21, 5n, NaN, null, undefined, true, Symbol('s'), Symbol.iterator],
  ["it's", 'a "b"', `'"`, '\'"`', 'tab\t\x01\x7f\\', '\ud800', '😀é'],
  { a: 1, 'b-c': 2, 3: 4, $d: 5, [Symbol('k')]: 6, ['__proto__']: 7, '': 8 },
  { a: { b: { c: { d: 1 } }, e: [[[]]], f: { g: new Point(), h: {}, i: Object.create(null) } } },
  new Point(), new Old(), new Tagged(), Point.prototype, Stack.from([1, 2]), Object.create(null), Object.assign(Object.create(null), { a: 1 }),
  Object.create({ inherited: 1 }), { [Symbol.toStringTag]: 'own' },
  [Point, Stack, class {}, Old, () => {}, async function run() {}, function* walk() {}, Math.max, Old.bind(null)],
  Object.assign(function withProps() {}, { a: 1 }), Object.assign(class Counted {}, { count: 2 }),
  [, 1, , , 2, ,], new Array(5), Object.assign([1], { extra: true }),
  new Map([['a', { b: 1 }], [{ k: 1 }, new Set([1, 'x'])]]), new Map(), new Set(), new WeakMap(), new WeakSet(),
  new Map([['a', 1]]).keys(), new Map([['a', 1]]).entries(), new Set([1, 2]).values(), [1].values(), (function* () {})(),
  new Date(0), new Date(NaN), /a\/b/gi, Object.assign(new Date(0), { a: 1 }),
  new Number(-0), new String('ab'), new Boolean(false), Object(1n), Object(Symbol('b')),
  Promise.resolve({ a: 1 }), new Promise(() => {}), rejected,
  new Uint8Array(3), new Float64Array([1.5, -0]), new BigInt64Array(1), new Int16Array(0), new ArrayBuffer(3), new DataView(new ArrayBuffer(2)),
  Buffer.from('hi'), Buffer.alloc(0), Buffer.alloc(52), { body: Buffer.from([1]) },
  { get a() { return 1; }, set b(v) {}, get c() { return 1; }, set c(v) {} },
  (function () { return arguments; })(1, 2), new Proxy({ a: 1 }, { get: () => 2 }).a, new Proxy([1], {}), ring, Math, JSON,
  { [inspect.custom]: (depth) => `custom\n${depth}` }, { a: { [inspect.custom]: () => ({ swapped: true }) } },
  new AbortController(), new EventTarget(), new URL('https://u:p@example.com:8080/a b?x=1&y=2#h'), new URLSearchParams(),
  new (require('node:events'))(),
];
for (const value of values) console.log(value);

const bare = (error) => Object.assign(error, { stack: `${error.name}: ${error.message}` });
class LimitError extends Error {}
console.log(bare(new TypeError('bad')), [bare(new LimitError('over'))]);
console.log(Object.assign(bare(new Error('outer', { cause: bare(new Error('inner')) })), { code: 'E_X' }));
console.log(bare(new AggregateError([1, 2], 'all')));
console.log({ error: Object.assign(new Error('m'), { stack: 'Error: m\n    at f (a.js:1:1)', code: 1 }) });

const sample = { z: [1, 'two', { deep: { deeper: [3] } }], a: new Map([[1, null]]), get g() { return 7; }, n: 1234567.891 };
for (const options of [{ depth: 0 }, { depth: null }, { compact: false }, { compact: true, breakLength: 30 }, { compact: 1 }, { colors: true },
  { sorted: true, getters: true }, { breakLength: Infinity, numericSeparator: true }, { maxArrayLength: 1, maxStringLength: 2 }, { depth: -1 }]) {
  console.log(inspect(sample, options));
}
console.log(inspect([1], { showHidden: true }), inspect('text'), inspect(sample, false, 0));
