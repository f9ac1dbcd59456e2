// Only the first asynchronous randomInt visits the thread pool.
// orders: 1
const { randomInt } = require('node:crypto');
randomInt(9, () => {
  console.log('first');
  setImmediate(() => console.log('immediate'));
  randomInt(9, () => console.log('second'));
});
Promise.resolve().then(() => console.log('promise'));
