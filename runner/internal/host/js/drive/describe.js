// Puts a program's value in words without running any of its code: no getter, toString or proxy trap.

const { isProxy } = /** @type {Record<string, (value: unknown) => boolean>} */ (require('../node/util/types'));

/** @typedef {{ Key: string, Text: string }} Value The key is for comparing, the text for showing. */

const LONGEST_TEXT = 60;
const LONGEST_ERROR = 200; // what tells one from another often comes last
const DEPTH = 4;
const WIDTH = 40;

const FRAME = /^\s+at .*?\/project\/(.+):(\d{1,9}):(\d{1,9})\)?$/m;

// Two schedules read the clock at different moments. That alone is no difference in their results.
const TIMESTAMP = /\b1\d{12}\b|\d{4}-\d\d-\d\dT[\d:.]+Z/g;

/** @type {(value: unknown, depth: number) => string} */
function render(value, depth) {
  if (typeof value === 'string') return JSON.stringify(value);
  if (isProxy(value)) return 'a stub';
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Error) return `${value.name}: ${own(value, 'message') ?? ''}`;
  if (value instanceof Promise) return 'a promise';
  if (value instanceof Date) return 'a date';
  if (value instanceof Uint8Array) return `${value.length} bytes`;
  if (depth === 0 || isMachinery(value)) return 'an object';
  /** @type {(items: any[], show: (item: any) => string) => string} */
  const list = (items, show) =>
    items.slice(0, WIDTH).map(show).join(', ') + (items.length > WIDTH ? `, ${items.length - WIDTH} more` : '');
  /** @param {unknown} item */
  const inner = (item) => render(item, depth - 1);
  if (Array.isArray(value)) return `[${list(value, inner)}]`;
  if (value instanceof Set) return `Set {${list([...value], inner)}}`;
  if (value instanceof Map) return `Map {${list([...value], ([key, item]) => `${inner(key)} => ${inner(item)}`)}}`;
  return `{${list(Object.keys(value).sort(), (key) => `${key}: ${inner(own(value, key))}`)}}`;
}

/** @type {(object: object, key: string) => unknown} */
const own = (object, key) => Object.getOwnPropertyDescriptor(object, key)?.value;

/**
 * Emitters and timers hold the runtime's bookkeeping, which differs between schedules.
 * @param {object} value
 */
const isMachinery = (value) => '_events' in value || 'hasRef' in value;

/** @type {(text: string, longest?: number) => Value} */
function fromText(text, longest = LONGEST_TEXT) {
  const Text = text.length > longest ? `${text.slice(0, longest - 2)}…${text.at(-1)}` : text;
  return { Key: text.replace(TIMESTAMP, 'a time'), Text };
}

/** @type {(value: unknown) => Value} */
const describe = (value) => fromText(render(value, DEPTH));

/** @type {(error: unknown) => { Value: Value, Place?: { File: string, Line: number, Column: number } }} Its place is the innermost of the program's own in its stack. */
function describeThrown(error) {
  const stack = !isProxy(error) && error instanceof Error ? own(error, 'stack') : undefined;
  const [, File, line, column] = (typeof stack === 'string' && FRAME.exec(stack)) || [];
  return {
    Value: fromText(render(error, DEPTH), LONGEST_ERROR),
    Place: File ? { File, Line: Number(line), Column: Number(column) } : undefined,
  };
}

/** @param {string} path */
const inProject = (path) => path.replace(/^\/project\//, '');

module.exports = { describe, describeThrown, fromText, inProject };
