// Where the lines of an inspected object break. The constants are those that give Node's output.

const { stripEscapes, widthOf } = require('./text');

/** @typedef {import('./inspect').Printer} Printer */

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {number[]} numbers */
const largest = (numbers) => numbers.reduce((most, number) => Math.max(most, number), 0);

/**
 * Short items of similar width are set in a block that looks roughly square.
 * @param {Printer} printer
 * @param {number[]} cells The width of each item with its separator.
 * @param {number} entries The items, and the note of those left out.
 */
function columnCount({ options, indent }, cells, entries) {
  const widest = largest(cells);
  const room = options.breakLength - indent;
  if (widest * 3 >= room || (widest > 8 && sum(cells) / widest <= 5)) return 1;
  const typical = Math.max(widest - 3 - Math.sqrt(widest - sum(cells) / entries), 1);
  const square = Math.round(Math.sqrt(2.5 * typical * cells.length) / typical);
  return Math.min(square, Math.floor(room / widest), Number(options.compact) * 4, 15);
}

/**
 * The entries of a long list, several to a row where that helps.
 * @type {(printer: Printer, entries: string[], list: ArrayLike<unknown>) => string[]}
 */
function inRows(printer, entries, list) {
  const items = entries.length > printer.options.maxArrayLength ? entries.slice(0, -1) : entries;
  const widths = items.map(widthOf);
  const columns = columnCount(
    printer,
    widths.map((width) => width + 2),
    entries.length,
  );
  if (columns <= 1) return entries;

  const numeric = entries.every((_, i) => typeof list[i] === 'number' || typeof list[i] === 'bigint');
  const columnWidths = Array.from({ length: columns }, (_, column) =>
    largest(widths.filter((_width, i) => i % columns === column)),
  );
  const rows = [];
  for (let start = 0; start < items.length; start += columns) {
    const row = items.slice(start, start + columns).map((item, column, { length }) => {
      const gap = ' '.repeat(columnWidths[column] - widths[start + column]);
      if (column === length - 1) return numeric ? gap + item : item;
      return numeric ? `${gap}${item}, ` : `${item}, ${gap}`;
    });
    rows.push(row.join(''));
  }
  return rows.concat(entries.slice(items.length));
}

/** @type {(printer: Printer, entries: string[], overhead: number) => boolean} */
function fits({ options }, entries, overhead) {
  const lengths = entries.map((entry) => (options.colors ? stripEscapes(entry) : entry).length + 1);
  return sum(lengths) + overhead <= options.breakLength;
}

/**
 * The style of `compact: true`, which keeps braces on the lines of the entries.
 * @type {(printer: Printer, shape: import('./shapes').Shape, entries: string[]) => string}
 */
function hugging(printer, { head = '', open, close }, entries) {
  const start = head ? `${open} ${head}` : open;
  if (!head.includes('\n') && fits(printer, entries, 0)) return `${start} ${entries.join(', ')} ${close}`;
  const newline = `\n${' '.repeat(printer.indent + 2)}`;
  return `${start}${start.length === 1 ? ' ' : newline}${entries.join(`,${newline}`)} ${close}`;
}

/**
 * @param {Printer} printer
 * @param {import('./shapes').Shape} shape
 * @param {string[]} entries
 * @param {number} height How many levels lie between this object and the last one opened inside it.
 */
module.exports = function layOut(printer, shape, entries, height) {
  const { compact } = printer.options;
  if (compact === true) return hugging(printer, shape, entries);
  const { head = '', open, close, list } = shape;
  const start = head ? `${head} ${open}` : open;
  const rows = compact && list && entries.length > 6 ? inRows(printer, entries, list) : entries;
  if (compact && height < compact && rows.length === entries.length) {
    const line = `${start} ${entries.join(', ')} ${close}`;
    const overhead = printer.indent + head.length + open.length + entries.length + 10;
    if (!line.includes('\n') && fits(printer, entries, overhead)) return line;
  }
  const newline = `\n${' '.repeat(printer.indent)}`;
  return `${start}${newline}  ${rows.join(`,${newline}  `)}${newline}${close}`;
};
