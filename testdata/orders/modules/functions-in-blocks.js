// Outside strict mode, a function that is declared in a block can be used after the block.
console.log('before', typeof chosen, skipped);
if (process.pid) {
  function chosen() {
    return 'first';
  }
} else {
  function chosen() {
    return 'second';
  }
  function skipped() {}
}
setImmediate(() => console.log('after', chosen(), skipped));

const cases = {
  arrow: () => { try { function f() {} } finally { /* nothing */ } return typeof f; },
  clause() { switch (1) { case 1: function f() {} } return typeof f; },
  leftEarly() { out: { break out; function f() {} } return typeof f; },
  reassigned() { { function f() {} f = 1; } return typeof f; },
  overVariable() { var f = 1; { function f() {} } return typeof f; },
  overFunction() { function f() { return 'outer'; } { function f() { return 'inner'; } } return f(); },
  nested() { { function f() { return 'outer'; } { function f() { return 'inner'; } } } return f(); },
  parameter({ a: [f = 1] = [] } = {}) { { function f() {} } return typeof f; },
  inDefault(a = () => f) { { function f() {} } return typeof f; },
  lexical() { const { f } = { f: 1 }; { function f() {} } return typeof f; },
  inClass() { { class f {} { function f() {} } } return typeof f; },
  loopHead() { for (let f = 0; f < 1; f++) { function f() {} } for (const f of [1]) { function f() {} } for (const f in [1]) { function f() {} } return typeof f; },
  caughtName() { try { throw 1; } catch (f) { { function f() {} } } return typeof f; },
  caughtPattern() { try { throw [1]; } catch ([f]) { { function f() {} } } return typeof f; },
  notPlain() { { async function f() {} function* g() {} } return [typeof f, typeof g]; },
  strict() { 'use strict'; return (() => { { function f() {} } return typeof f; })(); },
  classCode: () => new (class { m() { { function f() {} } return typeof f; } })().m(),
  afterStrict() { { function f() {} } return typeof f; },
};
for (const [name, run] of Object.entries(cases)) console.log(name, run());
