// Makes up what a program is started with: its arguments, its standard input, and its part as a worker.

const defineLazily = require('../internal/lazy');
const { furnishes, mayFurnish } = require('./lacks');
const { assume } = require('./log');
const plan = require('./plan');
const { stub, promiselessStub } = require('./stub');

/** Each passes for a number, a name and a file. */
const OPERANDS = ['1', '2'];

/** @type {(name: string) => string | undefined} The text that the way to the marks compares something of this name with. */
const wantedFor = (name) => plan.Hints.Wants.find(({ Name, Text }) => Name === name && Text)?.Text;

/** The texts that it compares anything but an environment variable with. */
const wantedWords = () => plan.Hints.Wants.flatMap(({ Name, Text }) => (Text && !/^[A-Z_]+$/.test(Name) ? [Text] : []));

let hasArguments = false;
let hasGivenInput = false;
let readsLines = false;
let isThread = false;

/** A program has one command line, which is made up for whatever reads it first. */
function claimsArguments() {
  if (hasArguments) return false;
  hasArguments = true;
  return mayFurnish('arguments');
}

/** @type {(argv: string[], kind: string, args: string[]) => void} */
function startWith(argv, kind, args) {
  assume(kind, args.map((arg) => (/^[\w=:./-]+$/.test(arg) ? arg : JSON.stringify(arg))).join(' '));
  argv.push(...args);
}

/** @param {string[]} argv */
function addArguments(argv) {
  if (claimsArguments()) startWith(argv, 'arguments', [...wantedWords(), ...OPERANDS]);
}

/** @type {(config: any) => string[]} `util.parseArgs` refuses any that its configuration lacks. The wanted ones come first. */
function argumentsFor({ options = {}, allowPositionals }) {
  const wanted = plan.Hints.Wants.map(({ Name }) => Name).filter((name) => Object.hasOwn(options, name));
  const needed = Object.keys(options).filter((name) => options[name].type === 'string' && options[name].default === undefined);
  const args = [...new Set([...wanted, ...needed])].map((name) =>
    options[name].type === 'string' ? `--${name}=${wantedFor(name) ?? OPERANDS[0]}` : `--${name}`);
  return allowPositionals ? [...args, ...wantedWords(), ...OPERANDS] : args;
}

/** @param {any} [config] */
function parseArgs(config = {}) {
  if (!config.args && claimsArguments()) startWith(require('../node/process').argv, 'options', argumentsFor(config));
  return require('../internal/util/parse-args')(config);
}

/** @param {string} usual For when no words are wanted. It comes twice only for a reader of lines, as two documents are no JSON. */
function madeUpText(usual) {
  const line = wantedWords().join(' ') || usual;
  return `${line}\n`.repeat(readsLines ? 2 : 1);
}

function missingInput() {
  if (hasGivenInput || !furnishes('input', '')) return undefined;
  hasGivenInput = true;
  return madeUpText(JSON.stringify(require('./samples').fields('sample')));
}

/** @type {Record<string, (exports: any) => unknown>} What each of these built-in modules gets. */
const ADAPTERS = {
  util: (util) => defineLazily(util, { parseArgs: () => parseArgs }),
  readline: () => (readsLines = true),
  'readline/promises': () => (readsLines = true),
  cluster(cluster) {
    if (!furnishes('worker', 'cluster worker')) return;
    Object.assign(cluster, { isPrimary: false, isMaster: false, isWorker: true, worker: promiselessStub(() => {}) });
    Object.assign(require('../node/process'), { send: () => true });
  },
  worker_threads(threads) {
    if (!furnishes('worker', 'worker thread')) return;
    isThread = true;
    Object.assign(threads, { isMainThread: false, threadId: 1, parentPort: promiselessStub(() => {}), workerData: stub(() => {}) });
  },
};

/** @type {(name: string, exports: any) => unknown} */
const adaptToLaunch = (name, exports) => ADAPTERS[name]?.(exports);

module.exports = { wantedFor, addArguments, madeUpText, missingInput, adaptToLaunch, isThread: () => isThread };
