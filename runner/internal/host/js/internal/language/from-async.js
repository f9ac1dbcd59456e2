// Installs Array.fromAsync, which Node has from version 22.

const { getAsyncIterator, checkResult } = require('./async-iteration');

/**
 * @param {any} items
 * @param {(value: unknown, index: number) => unknown} [map]
 * @param {unknown} [self]
 */
async function fromAsync(items, map, self) {
  if (map !== undefined && typeof map !== 'function') throw new TypeError(`${String(map)} is not a function`);
  const values = [];
  if (items[Symbol.asyncIterator] != null || items[Symbol.iterator] != null) {
    const iterator = getAsyncIterator(items);
    try {
      for (let step; !(step = checkResult(await iterator.next())).done; ) {
        values.push(map ? await map.call(self, step.value, values.length) : step.value);
      }
      return values;
    } catch (error) {
      // Unlike `for await`, V8 closes the iterator even when it was next() that failed.
      try {
        if (iterator.return) await iterator.return();
      } catch {
        // The first error is the one to report.
      }
      throw error;
    }
  }
  for (let index = 0; index < items.length; index++) {
    const value = await items[index];
    values.push(map ? await map.call(self, value, index) : value);
  }
  return values;
}

if (require('../loop').version > 20) Object.defineProperty(Array, 'fromAsync', { value: fromAsync, writable: true, configurable: true });
