const { inspect } = require('../inspect/inspect');
const { widthOf } = require('../inspect/text');
const { validateArray } = require('../validate');

/** @typedef {[heading: string, cells: (string | undefined)[]]} Column */

/** @param {unknown} value */
function cell(value) {
  const crowded = typeof value === 'object' && value !== null && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: crowded ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

/** @type {(data: Record<string, any>, wanted?: string[]) => Column[]} */
function recordColumns(data, wanted) {
  const rows = Object.values(data);
  const isRecord = (/** @type {unknown} */ row) => Object(row) === row;
  const names = wanted ?? rows.filter(isRecord).flatMap((row) => Object.keys(row));
  // As keys of an object, the headings are unique, and those that are numbers come first.
  const headings = Object.keys(Object.fromEntries(names.map((name) => [name, true])));
  /** @type {Column[]} */
  const columns = headings.map((name) => [
    name,
    rows.map((row) => (isRecord(row) && Object.hasOwn(row, name) ? cell(row[name]) : '')),
  ]);
  if (!wanted && !rows.every(isRecord)) columns.push(['Values', rows.map((row) => (isRecord(row) ? '' : cell(row)))]);
  return [['(index)', Object.keys(data)], ...columns];
}

/** @type {(collection: Map<unknown, unknown> | Set<unknown>) => Column[]} */
function collectionColumns(collection) {
  const values = Array.from(collection.values(), cell);
  /** @type {Column[]} */
  const keys = collection instanceof Map ? [['Key', Array.from(collection.keys(), cell)]] : [];
  return [['(iteration index)', values.map((_, i) => String(i))], ...keys, ['Values', values]];
}

/** @param {Column[]} columns */
function draw(columns) {
  const texts = columns.map(([heading, cells]) => [heading, ...cells.map((text) => text ?? '')]);
  const widths = texts.map((column) => column.reduce((most, text) => Math.max(most, widthOf(text)), 0));
  /** @type {(left: string, middle: string, right: string) => string} */
  const rule = (left, middle, right) => left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const [header, ...body] = texts[0].map((_, row) => {
    const cells = texts.map((column, i) => column[row] + ' '.repeat(widths[i] - widthOf(column[row])));
    return `│ ${cells.join(' │ ')} │`;
  });
  return [rule('┌', '┬', '┐'), header, rule('├', '┼', '┤'), ...body, rule('└', '┴', '┘')].join('\n');
}

/**
 * What console.table logs: a drawn table, or the data itself if it has no rows.
 * @type {(data: any, wanted?: string[]) => unknown}
 */
module.exports = function table(data, wanted) {
  if (wanted !== undefined) validateArray(wanted, 'properties');
  if (data === null || typeof data !== 'object') return data;
  if (/^(Map|Set) Iterator$/.test(data[Symbol.toStringTag])) {
    require('../loop').unsupported('console.table of an iterator');
  }
  return draw(data instanceof Map || data instanceof Set ? collectionColumns(data) : recordColumns(data, wanted));
};
