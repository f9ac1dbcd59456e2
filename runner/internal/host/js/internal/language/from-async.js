// Installs Array.fromAsync, which Node has from version 22.

/**
 * @param {any} items
 * @param {(value: unknown, index: number) => unknown} [map]
 * @param {unknown} [self]
 */
async function fromAsync(items, map, self) {
  if (map !== undefined && typeof map !== 'function') throw new TypeError(`${String(map)} is not a function`);
  const values = [];
  if (items[Symbol.asyncIterator] != null || items[Symbol.iterator] != null) {
    for await (const value of items) values.push(map ? await map.call(self, value, values.length) : value);
    return values;
  }
  for (let index = 0; index < items.length; index++) {
    const value = await items[index];
    values.push(map ? await map.call(self, value, index) : value);
  }
  return values;
}

if (require('../loop').version > 20) Object.defineProperty(Array, 'fromAsync', { value: fromAsync, writable: true, configurable: true });
