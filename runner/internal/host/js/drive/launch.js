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

/** @param {string[]} argv */
function addArguments(argv) {
  if (!mayFurnish('arguments')) return;
  const args = [...wantedWords(), ...OPERANDS];
  assume('arguments', args.join(' '));
  argv.push(...args);
}

/** @type {(config: any) => string[]} `util.parseArgs` refuses any that its configuration lacks. */
function argumentsFor({ options = {}, allowPositionals }) {
  const args = Object.entries(options).flatMap(([name, option]) => {
    const isWanted = plan.Hints.Wants.some(({ Name }) => Name === name);
    if (option.type === 'boolean') return isWanted ? [`--${name}`] : [];
    return isWanted || option.default === undefined ? [`--${name}=${wantedFor(name) ?? OPERANDS[0]}`] : [];
  });
  return allowPositionals ? [...args, ...wantedWords(), ...OPERANDS] : args;
}

/** @param {any} [config] */
function parseArgs(config = {}) {
  const parse = require('../internal/util/parse-args');
  if (!mayFurnish('arguments')) return parse(config);
  const args = argumentsFor(config);
  assume('arguments', args.join(' '));
  return parse({ ...config, args });
}

/** Two lines of text, for a reader that looks for words or for JSON. */
const lines = () => `${wantedWords().join(' ') || JSON.stringify(require('./samples').fields('sample'))}\n`.repeat(2);

const missingInput = () => (furnishes('input', '') ? lines() : undefined);

/** @type {Record<string, (exports: any) => unknown>} What each of these built-in modules gets. */
const ADAPTERS = {
  util: (util) => defineLazily(util, { parseArgs: () => parseArgs }),
  cluster(cluster) {
    if (!furnishes('worker', 'cluster worker')) return;
    Object.assign(cluster, { isPrimary: false, isMaster: false, isWorker: true, worker: promiselessStub(() => {}) });
    Object.assign(require('../node/process'), { send: () => true });
  },
  worker_threads(threads) {
    if (!furnishes('worker', 'worker thread')) return;
    Object.assign(threads, { isMainThread: false, threadId: 1, parentPort: promiselessStub(() => {}), workerData: stub(() => {}) });
  },
};

/** @type {(name: string, exports: any) => unknown} */
const adaptToLaunch = (name, exports) => ADAPTERS[name]?.(exports);

module.exports = { wantedFor, addArguments, lines, missingInput, adaptToLaunch };
