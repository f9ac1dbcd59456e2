// exec and execFile: a child whose output is collected for one callback.

const { Buffer } = require('../../node/buffer');
const errors = require('../errors');
const { silent } = require('../net/audience');
const { ChildProcess } = require('./child-process');
const { MAX_BUFFER, prepare, readArguments } = require('./options');

/** @typedef {(error: Error | null, stdout: any, stderr: any) => void} Callback */

class Collector {
  /** @type {Record<string, Uint8Array[]>} */
  #output = { stdout: [], stderr: [] };
  /** @type {any} */
  #error = null;
  /** @type {any} */
  #timer;
  #done = false;
  #options;
  #command;
  #callback;

  /**
   * @param {string} file
   * @param {unknown[]} args
   * @param {Record<string, any>} options
   * @param {Callback} [callback]
   */
  constructor(file, args, options, callback) {
    const launch = prepare(file, args, options);
    this.#options = { encoding: 'utf8', maxBuffer: MAX_BUFFER, killSignal: launch.killSignal, ...options };
    this.#command = [file, ...args].join(' ');
    this.#callback = callback;
    this.child = new ChildProcess({ ...launch, stdio: ['pipe', 'pipe', 'pipe'], options: { ...options, timeout: 0 } });
    if (options.timeout > 0) this.#timer = require('../../node/timers').setTimeout(() => this.#stop(), options.timeout);
    this.#collect('stdout');
    this.#collect('stderr');
    this.child.on('close', (/** @type {number} */ code, /** @type {string} */ signal) => this.#finish(code, signal));
    this.child.on('error', (/** @type {Error} */ error) => {
      this.#error = error;
      this.#closePipes();
      this.#finish();
    });
  }

  /** @param {'stdout' | 'stderr'} name */
  #collect(name) {
    const stream = this.child[name];
    const { encoding, maxBuffer } = this.#options;
    if (Buffer.isEncoding(encoding)) stream.setEncoding(encoding);
    let room = maxBuffer;
    stream.on('data', silent((/** @type {any} */ chunk) => {
      const data = Buffer.from(chunk, stream.readableEncoding ?? undefined);
      this.#output[name].push(data.subarray(0, Math.max(room, 0)));
      room -= data.length;
      if (room >= 0) return;
      this.#error = errors.codedError(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', `${name} maxBuffer length exceeded`);
      this.#stop();
    }));
  }

  #closePipes() {
    this.child.stdout.destroy();
    this.child.stderr.destroy();
  }

  #stop() {
    this.#closePipes();
    this.child.kill(this.#options.killSignal);
  }

  /** @type {(code?: number | null, signal?: string | null) => void} */
  #finish(code, signal) {
    if (this.#done) return;
    this.#done = true;
    this.#timer?.close();
    const { encoding } = this.#options;
    const [stdout, stderr] = Object.values(this.#output).map((chunks) => {
      return Buffer.isEncoding(encoding) ? Buffer.concat(chunks).toString(encoding) : Buffer.concat(chunks);
    });
    if (!this.#error && code !== 0) {
      this.#error = Object.assign(new Error(`Command failed: ${this.#command}\n${stderr}`), { code, killed: this.child.killed, signal });
    }
    if (this.#error) this.#error.cmd = this.#command;
    this.#callback?.(this.#error, stdout, stderr);
  }
}

/** @type {(file: string, ...rest: any[]) => InstanceType<typeof ChildProcess>} */
function execFile(file, ...rest) {
  return new Collector(file, ...readArguments(rest)).child;
}

/** @type {(command: string, ...rest: any[]) => InstanceType<typeof ChildProcess>} */
function exec(command, ...rest) {
  const [, options, callback] = readArguments(rest);
  return new Collector(command, [], { ...options, shell: options.shell || true }, callback).child;
}

module.exports = { exec, execFile };
