// Format strings, groups, counters, tables, and a console on streams of its own.
// orders: 1
const { Console } = require('node:console');
console.log('%s|%s|%s|%s|%s', 'a', -0, 5n, null, Symbol('s'));
console.log('%s|%s|%s|%s', { a: { b: 1 } }, [1, [2]], { toString: () => 'own' }, new (class A { toString() { return 'A!'; } })());
console.log('%s|%s|%s', Buffer.from('buf'), new Date(0), new URL('http://a/'));
console.log('%d|%d|%d|%i|%i|%f|%f', '42', 'x', 2n, 4.9, '7px', '1.5e1', {});
console.log('%j|%O|%o|%c|%%|%x|%s', { a: [1] }, { a: 1 }, [1], 'color: red');
console.log('100%', 'more', 1, 'text', { a: 'text' });
console.log('%%');
console.log();
console.log(1, '%s', 2, -0, [undefined]);
console.group('outer', { a: 1 });
console.info('two\nlines');
console.groupCollapsed();
console.debug({ wide: 'x'.repeat(80) });
console.groupEnd();
console.count();
console.groupEnd();
console.groupEnd();
console.count();
console.count('b');
console.countReset();
console.count();
console.dir({ a: { b: { c: { d: 1 } } } }, { depth: 0 });
console.dir('quoted');
console.assert(false, 'goes to stderr');
console.table([{ a: 1, b: 'x' }, { a: 22, c: [1, 2, 3, 4] }, 5]);
console.table({ one: { name: '日本', inner: { a: 1, b: 2, c: 3 } }, two: { name: null } }, ['name', 'inner', 'none']);
console.table([[1, 2], [3]]);
console.table(new Map([['k', { v: 1 }]]));
console.table(new Set('ab'));
console.table([]);
console.table('plain');

const lines = [];
const sink = (name) => new (require('node:stream').Writable)({ write: (chunk, _, done) => done(void lines.push(`${name} ${chunk}`)) });
const own = new Console({ stdout: sink('out'), stderr: sink('err'), groupIndentation: 4 });
own.group('g');
own.log({ a: 1 });
own.assert(false, 'broke %d', 2);
Console(sink('both')).error('e');
console.log(lines);

const { write } = process.stdout;
process.stdout.write = (text) => write.call(process.stdout, `> ${text}`);
console.log('through a replaced write');
