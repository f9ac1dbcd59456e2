// Makes up values from the names that the program gives them.

const plan = require('./plan');
const { STUB_URL, stub } = require('./stub');

/** @typedef {import('./stub').Admit} Admit */

const NUMBER =
  /^[nixy]$|(count|size|amount|limit|qty|quantity|index|length|price|total|retries|attempts|page|offset|number)$/i;
const DURATION = /(^ms|Ms|_MS|delay|timeout|interval|ttl)$/i;
const TEXT =
  /(id|name|key|path|file|dir|folder|text|type|token|password|user|email|title|command|cmd|script|query|host|code|slug|label|prefix|target|source|topic|event|salt|secret|zone)$/i;
// With the i flag, goja would take many milliseconds to compile the negated class.
const LIST = /([Ll]ist|LIST|[^suSU][sS])$/;
const OPTIONS = /^(opts|options|config|settings)$/i;
const CALLBACK = /^(cb|callback|done|next|fn|func|handler|listener|on[A-Z]\w*)$/;
const ERROR = /^_*(e|er|err|error|\w+Err(or)?)\d*$/;
const COMMENT = /\/\*[\s\S]*?\*\/|\s\/\/.*/g;
const LONGEST_HEAD = 1000; // characters of a function up to the end of its parameters

/** The values to try for text, in order. */
const words = () => ['sample', ...plan.Hints.Words];

/** @type {(name: string, word: string) => unknown} What JSON can carry; undefined if the name says nothing. */
function plainSample(name, word) {
  if (DURATION.test(name)) return 1000;
  if (NUMBER.test(name)) return 1;
  if (/url$/i.test(name)) return STUB_URL + word;
  if (OPTIONS.test(name)) return {};
  if (TEXT.test(name)) return word;
  return LIST.test(name) ? [word, `${word}2`] : undefined;
}

/** @type {(name: string, word: string, admit: Admit) => unknown} */
const sample = (name, word, admit) =>
  CALLBACK.test(name) ? () => {} : (plainSample(name, word) ?? stub(admit, name, true));

/** @type {(word: string) => Record<string, any>} A request's body, query or parameters. */
const fields = (word) => Object.fromEntries(plan.Hints.Fields.map((name) => [name, plainSample(name, word) ?? word]));

/** @type {(fn: Function) => string[]} Only simple names are found. */
function parameterNames(fn) {
  const head = Function.prototype.toString.call(fn).slice(0, LONGEST_HEAD).replace(COMMENT, ' ');
  const [, single, list = ''] = /^(?:async\s+)?(?:(\w+)\s*=>|[^(]*\(([^)]*))/.exec(head) ?? [];
  return (single ?? list).split(',').map((parameter) => parameter.replace(/=.*/s, '').trim());
}

/** @type {(callback: Function, admit: Admit) => unknown[]} What a stub calls back with: success. */
const resultsFor = (callback, admit) =>
  parameterNames(callback).map((name) => (ERROR.test(name) ? null : stub(admit, name)));

module.exports = { words, sample, fields, parameterNames, resultsFor, CALLBACK };
