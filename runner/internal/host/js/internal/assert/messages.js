// What a failed assertion says when the program gave no message.

const { inspect } = require('../inspect/inspect');

/** @param {unknown} value */
const expand = (value) =>
  inspect(value, {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: null,
    sorted: true,
    getters: true,
  });

/** @param {unknown} value */
const isObject = (value) => Object(value) === value;

/** A difference is sought line by line only up to this many pairs of lines. */
const MOST_PAIRS = 100_000;

/**
 * The lines of both texts, marked `+` where only the actual one has them and `-` where only the expected one does.
 * @type {(actual: string[], expected: string[]) => string[]}
 */
function markedLines(actual, expected) {
  /** @type {(i: number, j: number) => boolean} */
  const same = (i, j) => actual[i]?.replace(/,$/, '') === expected[j]?.replace(/,$/, '');
  /** @type {number[][]} How many lines the texts share from these two on. */
  const shared = [];
  /** @type {(i: number, j: number) => number} */
  const sharedFrom = (i, j) => shared[i]?.[j] ?? 0;
  for (let i = actual.length - 1; i >= 0 && actual.length * expected.length <= MOST_PAIRS; i--) {
    shared[i] = [];
    for (let j = expected.length - 1; j >= 0; j--) {
      shared[i][j] = same(i, j) ? sharedFrom(i + 1, j + 1) + 1 : Math.max(sharedFrom(i + 1, j), sharedFrom(i, j + 1));
    }
  }
  const lines = [];
  for (let i = 0, j = 0; i < actual.length || j < expected.length;) {
    if (same(i, j)) lines.push(`  ${[actual[i++], expected[j++]].sort()[1]}`);
    else if (i < actual.length && sharedFrom(i + 1, j) >= sharedFrom(i, j + 1)) lines.push(`+ ${actual[i++]}`);
    else lines.push(`- ${expected[j++]}`);
  }
  return lines;
}

/**
 * How two values differ, to follow a headline.
 * @type {(actual: unknown, expected: unknown) => string}
 */
function difference(actual, expected) {
  const [left, right] = [expand(actual), expand(expected)];
  const legend = '\n+ actual - expected\n\n';
  if (left.includes('\n') || right.includes('\n') || (isObject(actual) && isObject(expected))) {
    return `${legend}${markedLines(left.split('\n'), right.split('\n')).join('\n')}\n`;
  }
  const strings = [actual, expected].filter((value) => typeof value === 'string').length;
  if (left.length + right.length - 2 * strings <= 12 && !(actual === 0 && expected === 0)) {
    return `\n\n${left} !== ${right}\n`;
  }
  const at =
    strings === 2 && left.length + right.length <= 80 ? left.split('').findIndex((unit, i) => unit !== right[i]) : -1;
  return `${legend}+ ${left}\n- ${right}${at >= 3 ? `\n${' '.repeat(at + 2)}^` : ''}\n`;
}

/** @type {(headline: string, value: unknown) => string} */
function naming(headline, value) {
  const text = expand(value);
  if (text.includes('\n')) return `${headline}\n\n${text}\n`;
  return `${headline}${text.length > 5 ? '\n\n' : ' '}${text}`;
}

/** @type {Record<string, (actual: unknown, expected: unknown) => string>} */
const byOperator = {
  strictEqual(actual, expected) {
    if (!isObject(actual) || !isObject(expected)) {
      return `Expected values to be strictly equal:${difference(actual, expected)}`;
    }
    if (expand(actual) === expand(expected)) {
      return `Values have same structure but are not reference-equal:\n\n${expand(actual)}\n`;
    }
    return `Expected "actual" to be reference-equal to "expected":${difference(actual, expected)}`;
  },
  deepStrictEqual: (actual, expected) => `Expected values to be strictly deep-equal:${difference(actual, expected)}`,
  partialDeepStrictEqual: (actual, expected) =>
    `Expected values to be partially and strictly deep-equal:${difference(actual, expected)}`,
  deepEqual: (actual, expected) =>
    `Expected values to be loosely deep-equal:\n\n${expand(actual)}\n\nshould loosely deep-equal\n\n${expand(expected)}`,
  notStrictEqual: (actual) =>
    naming(
      isObject(actual)
        ? 'Expected "actual" not to be reference-equal to "expected":'
        : 'Expected "actual" to be strictly unequal to:',
      actual,
    ),
  notDeepStrictEqual: (actual) => naming('Expected "actual" not to be strictly deep-equal to:', actual),
  notDeepEqual: (actual) => `Expected "actual" not to be loosely deep-equal to:\n\n${expand(actual)}`,
};

/** @type {(operator: string, actual: unknown, expected: unknown) => string} */
const describeFailure = (operator, actual, expected) =>
  byOperator[operator]?.(actual, expected) ?? `${expand(actual)} ${operator} ${expand(expected)}`;

module.exports = { describeFailure, difference };
