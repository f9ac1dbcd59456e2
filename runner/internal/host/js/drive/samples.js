// Makes up values from the names that the program gives them.

const { portFor } = require('./concrete');
const { fails, failure } = require('./failures');
const { mayFurnish } = require('./lacks');
const plan = require('./plan');
const { STUB_TEXT, STUB_URL, stub, isProgramFunction } = require('./stub');

/** @typedef {import('./stub').Admit} Admit */

/** @param {string} list */
const setOf = (list) => new Set(list.split(/\s+/));

// What the last word of a name says about its value.
const DURATIONS = setOf('ms millis milliseconds delay timeout interval ttl duration period wait deadline');
const NUMBERS = setOf(`n i x y count size amount limit qty quantity index length price total retries attempts page offset
  number seconds secs minutes concurrency pid`);
const TEXTS = setOf(`id uid uuid userid key apikey file directory folder text str string type token password user email
  title command cmd script query host code slug label prefix target source topic event salt secret zone timezone`);
const TEXT_ENDING = /(name|path|dir)$/;
const OPTIONS = setOf('opts options config settings');
const LIST = /(list|[^su]s)$/;
const LAST_WORD = /([A-Z]?[a-z]+|[A-Z]+)[^A-Za-z]*$/;
const CALLBACK = /^(cb|callback|done|next|fn|func|handler|listener|on[A-Z]\w*)$/;
const ERROR = /^_*(e|er|err|error|\w+Err(or)?)\d*$/;
const COMMENT = /\/\*[\s\S]*?\*\/|\s\/\/.*/g;
const LONGEST_HEAD = 1000; // characters of a function up to the end of its parameters

/** The values to try for text, in order. */
const words = () => ['sample', ...plan.Hints.Words];

/** @param {string} name */
const lastWord = (name) => LAST_WORD.exec(name)?.[1].toLowerCase() ?? '';

/** @type {(name: string) => number | undefined} */
function numberFor(name) {
  const last = lastWord(name);
  if (DURATIONS.has(last) || name === 'time') return 1000;
  return NUMBERS.has(last) ? 1 : undefined;
}

/** @param {string} name */
const isOptions = (name) => OPTIONS.has(name.toLowerCase());

/** @type {(name: string, word: string) => unknown} What JSON can carry; undefined if the name says nothing. */
function plainSample(name, word) {
  const last = lastWord(name);
  if (last.endsWith('url')) return STUB_URL + word;
  if (isOptions(name)) return {};
  if (TEXTS.has(last) || TEXT_ENDING.test(last)) return word;
  const isList = LIST.test(last) && !OPTIONS.has(last) && last !== 'params';
  const start = last === 'urls' ? STUB_URL + word : word;
  return numberFor(name) ?? (isList ? [start, `${start}2`, `${start}3`] : undefined);
}

/** @type {(name: string, word: string, admit: Admit) => unknown} */
function sample(name, word, admit) {
  if (CALLBACK.test(name)) return () => {};
  if (/^(buf|buffer|chunk)$/.test(name)) return require('../node/buffer').Buffer.from(word);
  const plain = plainSample(name, word);
  if (Array.isArray(plain) && mayFurnish('data')) return plain.map(() => stub(admit, '', true));
  return plain ?? stub(admit, name, true);
}

/** @param {string} name Of an environment variable. */
function variableValue(name) {
  const last = lastWord(name);
  if (/(?<!^(trans|sup|re|ex|im|pass|view))port$/.test(last)) return String(portFor(name));
  if (/(ur[li]|endpoint)$/.test(last)) return STUB_URL;
  if (/host(name)?$/.test(last)) return 'localhost';
  // A setting that caps something must leave room for the run.
  return /(size|limit|timeout|interval|(?<!^(ac|dis))count)$/.test(last) ? '1000' : String(numberFor(name) ?? STUB_TEXT);
}

/** @type {(word: string) => Record<string, any>} A request's body, query or parameters. */
const fields = (word) => Object.fromEntries(plan.Hints.Fields.map((name) => [name, plainSample(name, word) ?? word]));

/** @type {(text: string) => string[]} The parameters of the function that the text starts with. Only simple names are found. */
function namesIn(text) {
  const head = text.slice(0, LONGEST_HEAD).replace(COMMENT, ' ');
  const [, single, list = ''] = /^(?:async\s+)?(?:(\w+)\s*=>|[^(]*\(([^)]*))/.exec(head) ?? [];
  return (single ?? list).split(',').map((parameter) => parameter.replace(/=.*/s, '').trim());
}

/** @param {Function} fn */
const parameterNames = (fn) => namesIn(Function.prototype.toString.call(fn));

/** @type {(constructor: Function) => string[]} */
function constructorNames(constructor) {
  const text = String(constructor);
  if (!text.startsWith('class')) return parameterNames(constructor);
  const start = text.search(/(?<![\w$.])constructor\s*\(/);
  if (start >= 0) return namesIn(text.slice(start));
  const parent = Object.getPrototypeOf(constructor);
  return isProgramFunction(parent) && String(parent).startsWith('class') ? constructorNames(parent) : [];
}

/** @type {(callback: Function, admit: Admit) => unknown[]} What a stub calls back with. */
function resultsFor(callback, admit) {
  const names = parameterNames(callback);
  if (ERROR.test(names[0]) && fails('a call to a stub')) return [failure()];
  return names.map((name) => (ERROR.test(name) ? null : stub(admit, name)));
}

module.exports = { words, sample, variableValue, numberFor, isOptions, fields, parameterNames, constructorNames, resultsFor, CALLBACK };
