// Stands in for what lies outside the program: packages, files, variables, servers and commands.

const hooks = require('../internal/hooks');
const { fileLoaded } = require('./chains');
const { letModuleTakeStubs, realArguments, standsIn, concrete } = require('./concrete');
const { inProject } = require('./describe');
const { fails } = require('./failures');
const { furnishes, isFurnished, mayFurnish } = require('./lacks');
const { answerLater, delayMs } = require('./latency');
const { wantedFor, addArguments, madeUpText, missingInput, adaptToLaunch } = require('./launch');
const { run, assume } = require('./log');
const plan = require('./plan');
const { STUB_TEXT, stubPackage, promiselessStub } = require('./stub');

// Built-in modules that bring in nothing from outside.
const SELF_CONTAINED =
  /^(timers|events|util|assert|path|buffer|stream|console|process|async_hooks|string_decoder|querystring)(\/|$)/;
// The same, of the members of `process`.
const SELF_CONTAINED_MEMBER = /^(_.*|nextTick|exit|exitCode|emitWarning|mainModule)$/;
// Of the APIs that are not modelled, those that a program can use as it would a package.
const STUBBED =
  /^(dgram|tls|http2|sqlite|v8|Intl|dns\..*|fs\.(promises\.)?(un)?watch(File)?|worker_threads\.Worker|process\.(loadEnvFile|resourceUsage|\w+Memory)|perf_hooks\.constants)$/;
const TEST_RUNNERS = ['vitest', '@jest/globals', 'mocha'];
// The packages that compiled code needs for `await`, classes and imports. They are run, if they are installed.
const COMPILER_HELPERS = /\/node_modules\/(tslib|@babel\/runtime|@swc\/helpers)\/(?!.*node_modules)/;
// Of the project's files that do not lead to the finding. A large project would otherwise be loaded whole for each one.
const MOST_OTHER_FILES = 16;
const CHATTY_BYTES = 1 << 20; // more than a pipe and a stream can buffer
const FAILED_COMMAND = { stderr: 'stub failure\n', code: 1 };

/** @type {Map<string, { exports: unknown }>} */
const packages = new Map();
/** @type {Set<string>} */
const otherFiles = new Set();

/** @type {(specifier: string, from: string, resolved?: string) => { exports: unknown } | undefined} */
function foreignModule(specifier, _from, resolved) {
  const isOwn = resolved !== undefined && !resolved.includes('/node_modules/');
  if (isOwn && isWorthLoading(inProject(resolved))) return undefined;
  run.Outside = true;
  if (resolved && COMPILER_HELPERS.test(resolved)) return undefined;
  run.Abridged ||= isOwn;
  const name = isOwn ? inProject(resolved) : specifier;
  if (!packages.has(name)) packages.set(name, { exports: standInFor(name) });
  return packages.get(name);
}

/** @param {string} name */
function standInFor(name) {
  if (TEST_RUNNERS.includes(name)) return require('./tests').runner;
  return require('./drop-ins').dropIn(name) ?? stubPackage(name);
}

/** @param {string} file */
function isWorthLoading(file) {
  if (plan.Files.includes(file)) return true;
  if (otherFiles.size < MOST_OTHER_FILES) otherFiles.add(file);
  return otherFiles.has(file);
}

/** @type {(name: string, exports: any) => void} */
function builtinLoaded(name, exports) {
  run.Outside ||= !SELF_CONTAINED.test(name);
  letModuleTakeStubs(name, exports);
  adaptToLaunch(name, exports);
}

/** @param {string} name */
function unmodelled(name) {
  if (name === 'test') return require('./tests').runner;
  if (!STUBBED.test(name)) return undefined;
  const title = name.replace(/^[a-z]\w*$/, 'node:$&');
  if (name.includes('promises')) return stubPackage(title);
  return promiselessStub(() => assume('package', title), name.split('.').at(-1));
}

/** @param {string} name */
const overlook = (name) => assume('overlooked', name);

/** @type {(path: string, want: string) => string | string[] | undefined} */
function missingFile(path, want) {
  const name = inProject(path);
  if (!furnishes('file', name.replace(/\/stub\.js(on)?$/, ''))) {
    if (!/^\/(project|tmp)\//.test(path)) assume('absent', name); // a run cannot see whether it is
    return undefined;
  }
  if (want === 'directory') return ['stub.js', 'stub.json'];
  if (!mayFurnish('data')) return stubText(name);
  return name.endsWith('.json') ? STUB_TEXT : madeUpText(STUB_TEXT); // JSON.parse makes a stub of either
}

/**
 * One line of JSON suits most readers, and differs from one file or command to the next.
 * @param {string} name
 */
const stubText = (name) => `${JSON.stringify({ stub: name })}\n`;

/** @param {any} process */
function watchProcess(process) {
  process.env = new Proxy(process.env, {
    get(env, name) {
      if (typeof name === 'string' && !(name in env) && /^[A-Z]/.test(name) && furnishes('variable', name))
        env[name] = wantedFor(name) ?? require('./samples').variableValue(name);
      return env[name];
    },
  });
  countAsOutside(process, 'argv', addArguments);
  for (const key of Object.keys(process)) if (!SELF_CONTAINED_MEMBER.test(key)) countAsOutside(process, key);
}

/** @type {(object: any, key: string, onRead?: (value: any) => void) => void} Reading this property makes the run depend on the outside. */
function countAsOutside(object, key, onRead) {
  const original = Object.getOwnPropertyDescriptor(object, key);
  if (!original?.configurable) return;
  const restore = () => {
    run.Outside = true;
    return Object.defineProperty(object, key, original);
  };
  Object.defineProperty(object, key, {
    configurable: true,
    enumerable: original.enumerable,
    get() {
      const value = restore()[key];
      onRead?.(value);
      return value;
    },
    set(value) {
      restore()[key] = value;
    },
  });
}

let peerAnswers = 0;

/** @type {(port: number, host: string) => unknown} */
function unknownPeer(port, host) {
  // A local port that nobody listens on refuses, and that is a real outcome. Another host has none.
  const address = `${host}:${port}`;
  if (/^(localhost|127\.|::1)/.test(host) && !furnishes('peer', address)) return undefined;
  if (fails(`the connection to ${address}`))
    return require('../node/net').createServer((/** @type {any} */ socket) => socket.resetAndDestroy());
  assume('peer', address);
  return require('../node/http').createServer((/** @type {any} */ request, /** @type {any} */ response) => {
    const body = mayFurnish('data') ? STUB_TEXT + ++peerAnswers : JSON.stringify({ stub: ++peerAnswers });
    request.resume();
    answerLater(() => response.writeHead(200, { 'content-type': 'application/json' }).end(body), true);
  });
}

/** @type {(file: string) => import('../internal/hooks').Command} */
function unknownCommand(file) {
  if (!plan.Command && fails(`running ${inProject(file)}`)) return FAILED_COMMAND;
  assume(plan.Command || 'command', inProject(file));
  if (plan.Command === 'daemon') return { ms: Infinity };
  const line = mayFurnish('data') ? madeUpText(STUB_TEXT) : stubText(inProject(file));
  if (plan.Slow) return { stdout: line, ms: delayMs(true) };
  if (plan.Command === 'chatty') return { stdout: line.repeat(CHATTY_BYTES / line.length) };
  if (plan.Command === 'failing') return FAILED_COMMAND;
  return { stdout: line, stderr: plan.Command === 'noisy' ? 'stub warning\n' : '' };
}

function standIn() {
  Object.assign(hooks, { foreignModule, unmodelled, overlook, builtinLoaded, fileLoaded, realArguments, standsIn, concrete });
  Object.assign(hooks, { missingFile, missingInput, unknownPeer, unknownCommand });
  if (isFurnished('globals')) require('./lost-globals').supplyLostGlobals();
  watchProcess(require('../node/process'));
  for (const key of ['Date', 'crypto', 'fetch', 'Intl', 'navigator', 'performance']) countAsOutside(globalThis, key);
}

module.exports = { standIn };
