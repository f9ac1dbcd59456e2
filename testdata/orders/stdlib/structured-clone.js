// structuredClone keeps shape, sharing and cycles, and drops prototypes.
// orders: 1
const shared = { n: 1 };
const source = { a: shared, b: shared, date: new Date(0), pattern: /a/g, map: new Map([[shared, new Set([1n])]]), sparse: [1, , 3],
  bytes: new Uint16Array([1, 2]), instance: new (class A { x = 1; })(), get computed() { return 2; }, [Symbol('dropped')]: 1 };
source.self = source;
const copy = structuredClone(source);
console.log(copy, copy.a === copy.b, copy.a !== shared, copy.map.has(copy.a));
const error = structuredClone(Object.assign(new RangeError('far', { cause: 1 }), { code: 'dropped' }));
console.log(error instanceof RangeError, error.message, error.cause, error.code);
const memory = new ArrayBuffer(4);
console.log(structuredClone(memory, { transfer: [memory] }).byteLength, memory.byteLength);
for (const value of [{ f: () => 1 }, Symbol('s'), new WeakMap(), Promise.resolve()]) {
  try { structuredClone(value); } catch (failure) { console.log(failure instanceof DOMException, failure.name, failure.code, failure.message); }
}
