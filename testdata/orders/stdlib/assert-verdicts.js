// What assert accepts, what it says when it does not, and when assert.rejects settles.
// orders: 1
const assert = require('node:assert');
const passes = (fn, ...args) => { try { fn(...args); return 'y'; } catch { return 'n'; } };
const cycle = () => { const a = { list: [] }; a.list.push(a); return a; };
const key = Symbol('key');
const pairs = [
  [1, '1'], [NaN, NaN], [0, -0], [null, undefined], [[1, [2]], [1, ['2']]], [[, 1], [undefined, 1]], [{ a: 1, b: 2 }, { b: 2, a: 1 }], [{ a: 1, b: 2 }, { a: 1 }],
  [{ a: undefined }, { b: undefined }], [Object.create(null), {}], [[], {}], [{ [key]: 1 }, { [key]: 2 }], [cycle(), cycle()], [new Date(1), new Date(2)], [/a/g, /a/g],
  [new Set([{ a: 1 }, { a: 2 }]), new Set([{ a: 2 }, { a: 1 }])], [new Set([{}, {}]), new Set([{}, []])], [new Set([1]), new Set(['1'])], [[1, 2, 3], [1, 3]],
  [new Map([[{}, 1], ['k', [2]]]), new Map([['k', [2]], [{}, 1]])], [new Map([[1, 2]]), new Map([[1, 3]])], [new Error('a'), new Error('a')], [new Error('a'), new Error('b')],
  [Buffer.from('a'), new Uint8Array([97])], [Buffer.from('a'), Buffer.from('b')], [new ArrayBuffer(1), new ArrayBuffer(2)], [Object(1), Object(2)], [() => {}, () => {}],
  [new URL('http://a'), new URL('http://b')],
];
for (const pair of pairs) {
  console.log(['equal', 'strictEqual', 'deepEqual', 'deepStrictEqual', 'partialDeepStrictEqual'].map((name) => passes(assert[name], ...pair)).join(''));
}
const throwing = () => { throw new TypeError('boom'); };
for (const failing of [
  () => assert(0, 'own words'), () => assert([].length), () => assert.ok(['('].includes(')')), () => assert.ok(),
  () => assert.ok(false, new RangeError('own error')), () => assert.fail(), () => assert.equal(1, 2), () => assert.notEqual('a', 'a'),
  () => assert.strictEqual(1, 2), () => assert.strictEqual(1, 2, 'own'), () => assert.strictEqual('the first text', 'the second text'), () => assert.strict.equal(1, '1'),
  () => assert.strictEqual({}, {}), () => assert.strictEqual(undefined, 1234567), () => assert.notStrictEqual(1, 1), () => assert.notDeepStrictEqual([1], [1]),
  () => assert.deepStrictEqual({ a: 1, b: [1, 2] }, { a: 1, b: [1, 3] }), () => assert.deepStrictEqual(['a', 'b', 'c'], ['a', 'c', 'b']), () => assert.deepStrictEqual([1], [1, 2]),
  () => assert.deepStrictEqual([1, 2], [1]), () => assert.deepEqual({ a: 1 }, { a: 2 }), () => assert.match('abc', /x/), () => assert.doesNotMatch('abc', /b/), () => assert.ifError(new Error('e')),
  () => assert.throws(() => {}), () => assert.throws(() => {}, TypeError, 'why'), () => assert.throws(throwing, RangeError), () => assert.throws(throwing, /x/),
  () => assert.throws(throwing, { name: 'TypeError', message: 'other' }), () => assert.throws(throwing, () => false), () => assert.doesNotThrow(throwing), () => assert.strictEqual(1),
]) {
  try { failing(); } catch (error) { console.log(error.name, error.code, error.operator, error.generatedMessage, JSON.stringify(error.message)); }
}
assert.throws(throwing, { message: /oo/ });
assert.rejects(Promise.reject(new Error('x')), /x/).then(() => console.log('rejects'));
assert.rejects(async () => {}).catch((error) => console.log(error.message));
assert.doesNotReject(async () => {}).then(() => console.log('doesNotReject'));
let ruler = Promise.resolve();
for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('round', n));
