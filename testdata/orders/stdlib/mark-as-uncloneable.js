const { markAsUncloneable } = require('node:worker_threads');

for (const value of [1, { a: 1 }, [1], new Map(), new Date(0), new Error('e'), new (class Thing {})()]) {
  markAsUncloneable(value);
  try {
    console.log(typeof structuredClone({ value }).value);
  } catch (error) {
    console.log(error.name, error.message);
  }
}
