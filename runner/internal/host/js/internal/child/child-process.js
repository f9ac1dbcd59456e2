// ChildProcess: the parent's side of a command that runs beside it.

const EventEmitter = require('../../node/events');
const errors = require('../errors');
const hooks = require('../hooks');
const loop = require('../loop');
const { silent } = require('../net/audience');
const Connection = require('../net/connection');
const Descriptor = require('../net/descriptor');
const { network, pid, read } = require('../net/wire');
const ChildEvents = require('./events');
const files = require('./files');
const { Job, isFatal } = require('./job');
const { launchError, mainOf } = require('./options');
const { signalName } = require('./signals');

/** @typedef {import('./options').Launch} Launch */

const PIPE_NAMES = ['child stdin', 'child stdout', 'child stderr'];
/** For this long after the spawn, a command may not have got as far as the simulation has. */
const UNSURE_MS = 10;

/** For the modules that build on a child: its IPC channel. */
const channelOf = new WeakMap();

/** @type {Map<number, (signal: string, group: boolean) => void>} Sends a signal to each child that runs, by its pid. */
const running = new Map();

class ChildProcess extends EventEmitter {
  connected = false;
  /** @type {string | null} */
  signalCode = null;
  /** @type {number | null} */
  exitCode = null;
  killed = false;
  /** @type {number | undefined} */
  pid;
  /** @type {any[]} */
  stdio = [];

  /** What 'close' waits for: the exit, and each pipe that the parent reads. */
  #open = 1;
  /** @type {import('./shared-output') | undefined} */
  #sharedOutput;
  #startedAt = loop.peek();
  #descriptor = new Descriptor('child process', { active: () => true, ready: () => false, remote: () => true, fire() {} }, this);
  #events = new ChildEvents(this, this.#descriptor);
  #job = new Job({
    after: (ms, callback) => this.#descriptor.schedule({ after: ms }, callback),
    exited: ({ code, signal }) => this.pid !== undefined && this.#events.exited(() => this.#exited(code, signal)),
    full: (fd) => hooks.note?.('pipeFull', this, fd),
  });

  /** @param {Launch} launch */
  constructor(launch) {
    super();
    if (!launch) loop.unsupported('new ChildProcess()');
    const { file, args, options, env, cwd } = launch;
    this.spawnfile = file;
    this.spawnargs = [options.argv0 ?? file, ...args];
    const main = mainOf(launch);
    this.#descriptor.update();
    if (main) loop.nextTick(() => this.emit('spawn'));
    else loop.nextTick(() => this.#exited(-2, null, launchError('ENOENT', 'spawn', launch)));
    const opened = launch.stdio.map((entry, fd) => this.#openFile(entry, fd, options));
    this.stdin = this.stdio[0];
    this.stdout = this.stdio[1];
    this.stderr = this.stdio[2];
    hooks.note?.('spawn', this, { file, args, options });
    this.#start({ files: opened, env, cwd }, main);
    if (options.timeout > 0) this.#killAfter(options.timeout, launch.killSignal);
    if (options.signal) this.#killOnAbort(options.signal, launch.killSignal);
  }

  /** @type {(setting: import('./job').Setting, main: import('./commands').Main | undefined) => void} */
  #start(setting, main) {
    const job = this.#job;
    const task = job.fork(setting, main ?? require('./commands').scripted({}));
    job.advance();
    if (!main) return;
    this.pid = job.pid;
    this.#events.started();
    running.set(job.pid, (signal, group) => {
      if (!task.process && isFatal(signal) && loop.peek() - this.#startedAt <= UNSURE_MS) this.#overtake(signal);
      for (const each of group ? [...job.tasks] : [task]) each.kill(signal);
    });
    if (task.outcome) job.host.exited(task.outcome);
  }

  /**
   * The simulation runs a command at once, but an early signal can reach the real one before it has printed or ended.
   * @param {string} signal
   */
  #overtake(signal) {
    const [task] = this.#job.tasks;
    if (task.outcome) {
      if (task.outcome.signal || loop.choose(2, 'the child had ended when the signal came', 'the signal came before the child ended') === 0) return;
      this.#job.host.exited((task.outcome = { code: null, signal }));
    }
    const unread = this.stdio.filter((stream) => stream?.bytesRead === 0 && stream._handle?.end?.unread() > 0);
    if (unread.length === 0 && !this.#sharedOutput?.pending) return;
    if (loop.choose(2, 'the child had printed when the signal came', 'the signal came before the child printed') === 0) return;
    this.#sharedOutput?.take();
    task.kill(signal);
    for (const { _handle: { end } } of unread) while (end.unread() > 0) read(end);
  }

  /**
   * @param {any} entry
   * @param {number} fd
   * @param {Record<string, any>} options
   * @returns {import('./files').File} What the child gets.
   */
  #openFile(entry, fd, options) {
    this.stdio[fd] = null;
    if (entry === 'ignore') return files.nothing;
    if (entry === 1) return (this.#sharedOutput ??= new (require('./shared-output'))()).file;
    if (typeof entry === 'number') return files.inherited(entry);
    if (typeof entry !== 'string') return files.pipe(handOver(entry));
    const [near, far] = network.pipe(pid);
    const connection = new Connection(entry === 'ipc' ? 'ipc channel' : PIPE_NAMES[fd] ?? 'child pipe', near, this);
    if (entry === 'ipc') {
      if (options.serialization === 'advanced') loop.unsupported("a child's serialization: 'advanced'");
      this.#job.host.channel = far;
      this.#openChannel(connection);
      return files.nothing;
    }
    const Socket = require('../net/socket');
    const socket = (this.stdio[fd] = new Socket({ handle: connection, readable: fd > 0 }));
    this.#events.watch(connection, socket);
    if (fd > 0) {
      this.#open++;
      socket.on('close', silent(() => this.#partClosed()));
    }
    return files.pipe(far, fd);
  }

  /** @param {Connection} connection */
  #openChannel(connection) {
    const Channel = require('./channel');
    const channel = new Channel(this, connection);
    this.#events.watch(connection, this);
    this.#open++;
    channel.onEnd = () => this.#partClosed();
    channelOf.set(this, channel);
  }

  /** @type {(ms: number, signal: string) => void} */
  #killAfter(ms, signal) {
    const timers = require('../../node/timers');
    const timer = timers.setTimeout(() => this.kill(signal), ms);
    this.on('exit', silent(() => timers.clearTimeout(timer)));
  }

  /** @type {(signal: any, killSignal: string) => void} */
  #killOnAbort(signal, killSignal) {
    const abort = () => this.kill(killSignal) && this.emit('error', errors.abortError(signal.reason));
    if (signal.aborted) return loop.nextTick(abort);
    signal.addEventListener('abort', abort, { once: true });
    this.on('exit', silent(() => signal.removeEventListener('abort', abort)));
  }

  /** @type {(code: number | null, signal: string | null, error?: Error) => void} */
  #exited(code, signal, error) {
    [this.exitCode, this.signalCode] = [code, signal];
    this.#sharedOutput?.flush();
    running.delete(Number(this.pid));
    this.stdin?.destroy();
    this.#descriptor.close();
    if (error) this.emit('error', error);
    else this.emit('exit', code, signal);
    // Output that nobody has asked for by now is dropped, or 'close' would never come.
    loop.nextTick(() => this.stdio.forEach((stream) => stream?.readable && stream.listenerCount('readable') === 0 && stream.resume()));
    this.#partClosed();
  }

  #partClosed() {
    if (--this.#open === 0) this.emit('close', this.exitCode, this.signalCode);
  }

  /** @param {string | number} [signal] */
  kill(signal = 'SIGTERM') {
    const name = signal === 0 ? undefined : signalName(signal);
    if (!signalChild(Number(this.pid), name)) return false;
    return (this.killed = true);
  }

  ref() {
    this.#descriptor.setReferenced(true);
  }

  unref() {
    this.#descriptor.setReferenced(false);
  }

  [Symbol.for('nodejs.dispose')]() {
    if (!this.killed) this.kill();
  }
}

/**
 * The child takes over a stream's pipe, as when one child's output is the next one's input.
 * @param {any} stream
 * @returns {import('../net/wire').End}
 */
function handOver(stream) {
  if (!stream._handle?.detach) throw errors.invalidArgValue('stdio', stream);
  const end = stream._handle.detach();
  stream.destroy();
  return end;
}

/**
 * @param {number} target A pid, or a negative one for a process group.
 * @param {string} [signal] Left out to ask only whether the child is there.
 */
function signalChild(target, signal) {
  const send = running.get(Math.abs(target));
  if (send && /^SIG(STOP|TSTP|TTIN|TTOU)$/.test(String(signal))) loop.unsupported(`stopping a child with ${signal}`);
  if (signal) send?.(signal, target < 0);
  return send !== undefined;
}

require('../lifecycle').state.signalChild = signalChild;

module.exports = { ChildProcess, channelOf };
