// promisify and callbackify cost the ticks that they cost in Node; the rest of util gives Node's answers.
// orders: 1
const util = require('node:util');
const attempt = (fn) => { try { console.log(fn()); } catch (error) { console.log(error.name, error.code, error.message); } };

function Animal() {}
function Dog() {}
util.inherits(Dog, Animal);
console.log(new Dog() instanceof Animal, Dog.super_ === Animal, util.deprecate((a) => a + 1, 'old')(1));
attempt(() => util.inherits(Dog, null));
attempt(() => util.promisify('text'));
attempt(() => util.styleText(['bold', 'red'], 'x', { validateStream: false }).split(''));
console.log(util.styleText('red', 'plain'), util.stripVTControlCharacters('\x1b[1;31mred\x1b[0m'), util.getSystemErrorName(-2));
const samples = [new Date(), /a/, new Map(), new WeakSet(), Promise.resolve(), new Proxy({}, {}), new RangeError(), Buffer.alloc(1),
  async () => {}, function* () {}, Object(1), Object(1n), new ArrayBuffer(1), new Set().values(), Object.create(Map.prototype), { then() {} }, []];
for (const sample of samples) console.log(Object.keys(util.types).filter((test) => util.types[test](sample)).sort().join());

const options = { name: { type: 'string', short: 'n' }, all: { type: 'boolean', short: 'a' }, tag: { type: 'string', multiple: true, default: [] } };
attempt(() => util.parseArgs({ options, args: ['-anx', '--tag=1', '--tag', '2', 'file', '--', '-z'], allowPositionals: true, tokens: true }));
attempt(() => util.parseArgs({ options, args: ['--no-all'], allowNegative: true }));
attempt(() => util.parseArgs({ args: ['--x', '-yz', '--k=v', 'p'], strict: false }));
for (const args of [['--what'], ['stray'], ['-n'], ['--all=1'], ['-n', '-a']]) attempt(() => util.parseArgs({ options, args }));

util.promisify((a, done) => done(null, a, 'dropped'))(1).then((value) => console.log('promisified', value));
util.promisify((done) => done(new Error('no')))().catch((error) => console.log('rejected', error.message));
util.promisify(Object.assign(() => {}, { [util.promisify.custom]: async () => 'custom' }))().then(console.log);
util.callbackify(async () => 2)((error, value) => console.log('callbackified', error, value));
util.callbackify(() => Promise.reject(null))((error) => console.log(error.code, error.reason));
util.promisify(setTimeout)(1, 'timer').then(console.log);
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('round 1')).then(() => console.log('round 2'));
