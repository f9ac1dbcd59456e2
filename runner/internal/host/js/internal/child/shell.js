// Runs a line of `sh -c`.

const loop = require('../loop');
const { network, pid } = require('../net/wire');
const { findCommand, scripted } = require('./commands');
const files = require('./files');
const { Ended } = require('./job');
const { expand, parse } = require('./shell-syntax');
const { signalName, signalNumber } = require('./signals');

/** @typedef {import('./job').Task} Task */
/** @typedef {import('./job').Program} Program */
/** @typedef {import('./job').Setting} Setting */
/** @typedef {import('./shell-syntax').Stage} Stage */
/** @typedef {import('./shell-syntax').Step} Step */

/** The commands that the shell runs itself, without a process that could outlive it. */
const BUILT_IN = ['echo', 'printf', 'pwd', 'true', 'false'];
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

/**
 * @param {Task} task
 * @returns {Program}
 */
function* statusOf(task) {
  while (!task.outcome) yield;
  return task.outcome.code ?? 128 + signalNumber(task.outcome.signal);
}

class Shell {
  status = 0;
  /** @type {Task[]} */
  #background = [];

  /** @param {Task} task */
  constructor(task) {
    this.task = task;
    task.env = { ...task.env };
  }

  /**
   * @param {Step[]} steps
   * @returns {Program}
   */
  *list(steps) {
    for (const { pipelines, background } of steps) {
      if (background) {
        const setting = { ...this.task, files: [files.nothing, ...this.task.files.slice(1)] };
        this.#background.push(this.task.job.fork(setting, (task) => new Shell(task).list([{ pipelines, background: false }])));
        continue;
      }
      for (const { condition, stages } of pipelines) {
        if (condition && (condition === '&&') !== (this.status === 0)) continue;
        this.status = yield* (stages.length === 1 ? this.#stage(stages[0]) : this.#pipeline(stages));
      }
    }
    return this.status;
  }

  /**
   * @param {Stage[]} stages
   * @returns {Program}
   */
  *#pipeline(stages) {
    const [stdin, stdout, stderr] = this.task.files;
    const pipes = stages.slice(1).map(() => network.pipe(pid).map((end) => files.pipe(end)));
    const tasks = stages.map((stage, index) => {
      const setting = { ...this.task, files: [pipes[index - 1]?.[1] ?? stdin, pipes[index]?.[0] ?? stdout, stderr] };
      return this.task.job.fork(setting, (task) => new Shell(task).#stage(stage));
    });
    let status = 0;
    for (const task of tasks) status = yield* statusOf(task);
    return status;
  }

  /**
   * @param {Stage} stage
   * @returns {Program}
   */
  *#stage(stage) {
    const { task } = this;
    const { list } = stage;
    const words = stage.words.map((word) => this.#expand(word));
    const setting = { files: this.#redirect(stage.redirections), env: { ...task.env }, cwd: task.cwd };
    if (list) return yield* statusOf(task.job.fork(setting, (child) => new Shell(child).list(list)));
    for (let match; (match = ASSIGNMENT.exec(words[0] ?? '')); words.shift()) setting.env[match[1]] = match[2];
    const [name, ...args] = words;
    if (name === undefined || name === ':') task.env = setting.env;
    else if (name === 'exit') throw new Ended({ code: Number(args[0] ?? this.status) & 0xff, signal: null });
    else if (name === 'cd') task.cwd = require('../../node/path').resolve(task.cwd, args[0] ?? '');
    else if (name === 'kill') this.#kill(args);
    else if (name === 'wait') for (const child of this.#background) yield* statusOf(child);
    else return yield* this.#run(name === 'exec' ? args : words, setting, name === 'exec');
    return 0;
  }

  /**
   * @param {string[]} words
   * @param {Setting} setting
   * @param {boolean} replace Whether the command takes the shell's place.
   * @returns {Program}
   */
  *#run([name, ...args], setting, replace) {
    const { task } = this;
    const builtin = BUILT_IN.includes(name);
    const main = findCommand(name, args, task.cwd, builtin) ?? scripted({ stderr: `/bin/sh: 1: ${name}: not found\n`, code: 127 });
    if (!builtin && !replace) return yield* statusOf(task.job.fork(setting, main));
    const own = { files: task.files, env: task.env };
    let code;
    try {
      code = yield* main(Object.assign(task, setting));
    } finally {
      Object.assign(task, own);
    }
    if (replace) throw new Ended({ code, signal: null });
    return code;
  }

  /** @param {string[]} args */
  #kill(args) {
    const [, signal = 'TERM', target] = /^(?:-(?:s )?(\w+) )?(\S+)$/.exec(args.join(' ')) ?? [];
    if (target !== this.#expand('$$')) loop.unsupported(`the command kill ${args.join(' ')}`);
    throw new Ended({ code: null, signal: signalName(Number(signal) || `SIG${signal.replace(/^SIG/, '')}`) });
  }

  /** @param {import('./shell-syntax').Redirection[]} redirections */
  #redirect(redirections) {
    const { cwd } = this.task;
    const result = [...this.task.files];
    for (const { fd, operator, target } of redirections) {
      const path = this.#expand(target);
      if (operator === '>&') result[fd] = result[Number(path)];
      else if (path === '/dev/null') result[fd] = files.nothing;
      else if (operator !== '<') result[fd] = files.sink(require('./disk').appenderTo(cwd, path, operator === '>'));
      else result[fd] = files.holding(require('./disk').read(cwd, path) ?? loop.unsupported(`a shell that reads the missing file ${path}`));
    }
    return result;
  }

  /** @param {string} word */
  #expand(word) {
    const { env, job } = this.task;
    return expand(word, (name) => String(name === '?' ? this.status : name === '$' ? job.pid : env[name] ?? ''));
  }
}

/**
 * @param {string} line
 * @returns {((task: Task) => Program) | undefined} Undefined if the line is beyond the simulation.
 */
module.exports = function shellCommand(line) {
  const steps = parse(line);
  return steps && ((task) => new Shell(task).list(steps));
};
