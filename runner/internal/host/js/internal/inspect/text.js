// Primitive values as text, and the measuring of text.

// eslint-disable-next-line no-control-regex -- terminal escapes are the subject
const terminalEscapes = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g;
// eslint-disable-next-line no-control-regex -- control characters are the subject
const unprintable = /[\x00-\x1f\x7f-\x9f\\'\ud800-\udfff]/gu;
const zeroWidth = /[^ -~\xa0-\uffff]|[\u0300-\u036f]|[\u200b-\u200f]|[\u20d0-\u20ff]|[\ufe00-\ufe0f]/;

/** @type {Record<string, string>} */
const shortEscapes = { '\b': '\\b', '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r', '\\': '\\\\' };

/** @param {string} text */
const stripEscapes = (text) => text.replace(terminalEscapes, '');

/**
 * The number of terminal cells that text takes.
 * @param {string} text
 */
function widthOf(text) {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of stripEscapes(text).normalize()) {
    if (!zeroWidth.test(character)) width += native('values').isWide(character.codePointAt(0)) ? 2 : 1;
  }
  return width;
}

/** @type {(text: string, mark?: string) => string} */
function escape(text, mark) {
  return text.replace(unprintable, (found) => {
    if (found === "'") return mark === "'" ? "\\'" : found;
    const code = found.charCodeAt(0);
    return (
      shortEscapes[found] ??
      (code > 0xff ? `\\u${code.toString(16)}` : `\\x${code.toString(16).toUpperCase().padStart(2, '0')}`)
    );
  });
}

/**
 * A string literal, in the first kind of quotes that spares an escape.
 * @param {string} text
 */
function quote(text) {
  const mark = ["'", '"', '`'].find((kind) => !text.includes(kind) && (kind !== '`' || !text.includes('${'))) ?? "'";
  return mark + escape(text, mark) + mark;
}

/** @type {(value: number | bigint, separated?: boolean) => string} */
function numberText(value, separated) {
  const text = Object.is(value, -0) ? '-0' : `${value}${typeof value === 'bigint' ? 'n' : ''}`;
  if (!separated || text.includes('e')) return text;
  const [whole, fraction] = text.split('.');
  return whole.replace(/\B(?=(\d{3})+n?$)/g, '_') + (fraction ? `.${fraction.replace(/\d{3}(?!$)/g, '$&_')}` : '');
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

module.exports = { counted, escape, numberText, quote, stripEscapes, widthOf };
