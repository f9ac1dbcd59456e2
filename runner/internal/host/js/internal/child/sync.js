// spawnSync, execSync and execFileSync: the parent's loop stands still until the child is done.

const { Buffer } = require('../../node/buffer');
const errors = require('../errors');
const loop = require('../loop');
const files = require('./files');
const { Job } = require('./job');
const { MAX_BUFFER, launchError, mainOf, prepare, readArguments } = require('./options');

/** @typedef {import('./options').Launch} Launch */
/** @typedef {import('./options').Options} Options */

/** Starting and reaping even the smallest command takes about this long. */
const LEAST_MS = 1;

class BlockingRun {
  /** @type {(Uint8Array[] | null)[]} */
  output = [];
  /** @type {string | undefined} The code of the error that cut it short. */
  failure;

  #elapsed = 0;
  #size = 0;
  /** @type {Set<{ due: number, callback(): void }>} */
  #timers = new Set();

  job = new Job({
    exited() {},
    after: (ms, callback) => {
      const timer = { due: this.#elapsed + ms, callback };
      this.#timers.add(timer);
      return { cancel: () => void this.#timers.delete(timer) };
    },
  });

  /**
   * @param {Launch} launch
   * @param {string} api
   */
  constructor(launch, api) {
    this.launch = launch;
    this.api = api;
  }

  /** @param {import('./commands').Main} main */
  run(main) {
    const { stdio, env, cwd, options } = this.launch;
    const task = this.job.fork({ files: stdio.map((entry, fd) => this.#openFile(entry, fd)), env, cwd }, main);
    if (options.timeout > 0) this.job.host.after(options.timeout, () => this.#stop('ETIMEDOUT'));
    this.job.advance();
    // Whatever the child started may hold the pipes open after it.
    while (!task.outcome || (!this.failure && this.job.tasks.some((other) => !other.outcome))) this.#wait();
    return task.outcome;
  }

  #wait() {
    const [timer] = [...this.#timers].sort((a, b) => a.due - b.due);
    const ms = timer ? timer.due - this.#elapsed : Infinity;
    const task = this.job.tasks.find((each) => each.process);
    if (task?.process) {
      const start = loop.peek();
      task.process.wait(ms);
      this.#elapsed += loop.peek() - start;
      if (!task.process) return;
    } else {
      loop.block(ms, this.api);
    }
    this.#elapsed = timer.due;
    this.#timers.delete(timer);
    timer.callback();
  }

  /** @param {string} code */
  #stop(code) {
    this.failure ??= code;
    this.job.tasks[0].kill(this.launch.killSignal);
  }

  /** @type {(entry: any, fd: number) => import('./files').File} */
  #openFile(entry, fd) {
    const { input, maxBuffer = MAX_BUFFER } = this.launch.options;
    if (entry === 'ipc') throw errors.codedError(Error, 'ERR_IPC_SYNC_FORK', 'IPC cannot be used with synchronous forks');
    this.output[fd] = null;
    if (fd === 0 && (input || entry === 'pipe')) return files.holding(Buffer.from(input ?? ''));
    if (entry !== 'pipe') return typeof entry === 'number' ? files.inherited(entry) : files.nothing;
    /** @type {Uint8Array[]} */
    const chunks = (this.output[fd] = []);
    return files.sink((data) => {
      if (this.failure) return;
      chunks.push(data);
      if ((this.#size += data.length) > maxBuffer) this.#stop('ENOBUFS');
    });
  }
}

/** @type {(api: string, file: string, args: unknown[], options: Options) => Record<string, any>} */
function runBlocking(api, file, args, options) {
  const launch = prepare(file, args, options);
  const main = mainOf(launch);
  loop.block(LEAST_MS, api);
  if (!main) return { error: launchError('ENOENT', 'spawnSync', launch), status: null, signal: null, output: null, pid: 0, stdout: undefined, stderr: undefined };
  require('./events').ranBlocking();
  const run = new BlockingRun(launch, api);
  const { code, signal } = run.run(main);
  const decode = (/** @type {any} */ data) => (Buffer.isEncoding(options.encoding) ? data.toString(options.encoding) : data);
  const output = run.output.map((chunks) => chunks && decode(Buffer.concat(chunks)));
  const result = { status: code, signal, output, pid: run.job.pid, stdout: output[1], stderr: output[2] };
  return run.failure ? { error: launchError(run.failure, 'spawnSync', launch), ...result } : result;
}

/** @type {(api: string, file: string, args: unknown[], options: Options) => unknown} */
function outputOf(api, file, args, options) {
  const result = runBlocking(api, file, args, options);
  if (!options.stdio && result.stderr?.length > 0) loop.write(2, String(result.stderr));
  if (!result.error && result.status === 0) return result.stdout;
  const detail = result.stderr?.length > 0 ? `\n${result.stderr}` : '';
  throw Object.assign(result.error ?? new Error(`Command failed: ${[file, ...args].join(' ')}${detail}`), result);
}

/** @type {(file: string, ...rest: any[]) => unknown} */
function spawnSync(file, ...rest) {
  const [args, options] = readArguments(rest);
  return runBlocking('child_process.spawnSync', file, args, options);
}

/** @type {(file: string, ...rest: any[]) => unknown} */
function execFileSync(file, ...rest) {
  const [args, options] = readArguments(rest);
  return outputOf('child_process.execFileSync', file, args, options);
}

/** @type {(command: string, options?: Options) => unknown} */
const execSync = (command, options) => outputOf('child_process.execSync', command, [], { ...options, shell: options?.shell || true });

module.exports = { execFileSync, execSync, spawnSync };
