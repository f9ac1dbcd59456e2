// A simulated command and the processes that it starts. Each process is a generator, which yields
// whenever it has to wait and is simply tried again when anything has changed.

const { Buffer } = require('../../node/buffer');

/** @typedef {import('./files').File} File */
/** @typedef {{ code: number | null, signal: string | null }} Outcome */
/** @typedef {Generator<undefined, number, undefined>} Program Returns its exit code. */
/** @typedef {{ files: File[], env: Record<string, string>, cwd: string }} Setting */

/**
 * @typedef {object} Host What the job needs of the process that started it.
 * @property {(ms: number, callback: () => void) => { cancel(): void }} after
 * @property {(outcome: Outcome) => void} exited
 * @property {(fd: number) => void} [full] A write to the parent has to wait.
 * @property {import('../net/wire').End} [channel] The child's end of the IPC channel.
 */

/** The owner of every pipe end that a simulated process holds. */
const SIMULATED = -1;

/** @param {string} signal */
const isFatal = (signal) => !['SIGCHLD', 'SIGCONT', 'SIGURG', 'SIGWINCH'].includes(signal);

let nextPid = 30000;

/** Thrown through a program to end it. */
class Ended {
  /** @param {Outcome} outcome */
  constructor(outcome) {
    this.outcome = outcome;
  }
}

class Task {
  /** @type {Outcome | undefined} */
  outcome;
  /** @type {{ pid: number, signal(name: string): void, wait(ms: number): void } | undefined} While it runs Node. */
  process;
  /** @type {{ cancel(): void } | undefined} */
  timer;

  /**
   * @param {Job} job
   * @param {Setting} setting
   * @param {(task: Task) => Program} main
   */
  constructor(job, { files, env, cwd }, main) {
    this.job = job;
    this.files = files;
    this.env = env;
    this.cwd = cwd;
    this.program = main(this);
  }

  /**
   * @param {number} fd
   * @param {string | Uint8Array} data
   */
  *write(fd, data) {
    const file = this.files[fd];
    let rest = typeof data === 'string' ? Buffer.from(data) : data;
    for (let reported = false; rest.length > 0; reported = true) {
      const size = file.write(rest);
      if (size < 0) throw new Ended({ code: null, signal: 'SIGPIPE' });
      if (size > 0) this.job.changed = true;
      rest = rest.subarray(size);
      if (rest.length === 0) break;
      if (!reported && file.fd !== undefined) this.job.host.full?.(file.fd);
      yield;
    }
  }

  /** The next piece of standard input, or null at its end. */
  *read() {
    let data;
    while ((data = this.files[0].read()) === undefined) yield;
    this.job.changed = true;
    return data;
  }

  /** @param {number} ms */
  *sleep(ms) {
    let due = ms === 0;
    if (!due && ms < Infinity) {
      this.timer = this.job.host.after(ms, () => {
        due = true;
        this.job.advance();
      });
    }
    while (!due) yield;
  }

  /** @param {string} signal */
  kill(signal) {
    if (this.outcome) return;
    if (this.process) this.process.signal(signal);
    else if (isFatal(signal)) this.job.finish(this, { code: null, signal });
  }
}

class Job {
  /** Whether any task has got on since the round began. */
  changed = false;
  /** @type {Task[]} The first is the child that the parent knows. */
  tasks = [];

  #advancing = false;
  /** @type {number | undefined} */
  #pid;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /** A Node process has a pid of its own. */
  get pid() {
    return (this.#pid ??= this.tasks[0].process?.pid ?? nextPid++);
  }

  /**
   * Adds a process, which runs at the next `advance`.
   * @param {Setting} setting
   * @param {(task: Task) => Program} main
   */
  fork(setting, main) {
    const task = new Task(this, setting, main);
    for (const file of task.files) file.end?.claim(SIMULATED, () => this.advance());
    this.tasks.push(task);
    this.changed = true;
    return task;
  }

  /** Runs every task until all have to wait. */
  advance() {
    this.changed = true;
    if (this.#advancing) return;
    this.#advancing = true;
    while (this.changed) {
      this.changed = false;
      for (const task of this.tasks) if (!task.outcome) this.#step(task);
    }
    this.#advancing = false;
  }

  /** @param {Task} task */
  #step(task) {
    try {
      const { done, value } = task.program.next();
      if (done) this.finish(task, { code: value & 0xff, signal: null });
    } catch (error) {
      if (!(error instanceof Ended)) throw error;
      this.finish(task, error.outcome);
    }
  }

  /**
   * A pipe stays open for as long as any process has it, which may be after the child has exited.
   * @param {Task} task
   * @param {Outcome} outcome
   */
  finish(task, outcome) {
    task.outcome = outcome;
    task.timer?.cancel();
    const open = this.tasks.flatMap((other) => (other.outcome ? [] : other.files));
    for (const file of task.files) if (!open.includes(file)) file.end?.close();
    if (task === this.tasks[0]) {
      this.host.channel?.close();
      this.host.exited(outcome);
    }
    this.advance();
  }
}

module.exports = { Ended, Job, Task, isFatal };
