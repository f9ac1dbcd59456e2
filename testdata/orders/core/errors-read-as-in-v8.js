// Programs print the engine's own messages, and recover from a stack overflow.
// orders: 1
const config = { db: {}, port: 1, user: null };
let missing;
const attempts = [
  () => config.cache.size, () => null.x, () => config.user.name, () => missing.start(), () => config.db.connect(), () => config.port(),
  () => missing(), () => new missing(), () => { early; let early; }, () => [].reduce((a) => a), () => JSON.parse(''),
  function recurse() { recurse(); },
];
for (const attempt of attempts) {
  try { attempt(); } catch (error) { console.log(`${error}`); }
}
Promise.resolve().then(() => config.a.b).catch((error) => console.log(error.message));
Promise.any([Promise.reject(1)]).catch((error) => console.log(`${error}`));
Promise.any([]).catch((error) => console.log(`${error}`, `${new AggregateError([])}`));
const depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));
console.log(depth(8000));
class Failure extends Error {
  constructor() { super('failed'); Error.captureStackTrace(this, Failure); }
}
function origin() { return [new Failure(), new Error('plain')]; }
for (const error of origin()) console.log(error.stack.split('\n', 2).join().replace(/\(.*\//, '('));
