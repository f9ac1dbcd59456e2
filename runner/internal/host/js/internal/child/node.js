// The `node` command: a script or `-e` text that runs in a modelled process of its own.

const hooks = require('../hooks');
const loop = require('../loop');
const { network } = require('../net/wire');
const { scripted } = require('./commands');
const { Ended } = require('./job');

/** @typedef {import('./job').Task} Task */
/** @typedef {{ source?: string, script?: string, args: string[], execArgv: string[] }} Invocation */

/** About how long Node takes to reach the first line of a script. */
const START_UP_MS = 30;
const HARMLESS_FLAG = /^--(no-warnings|no-deprecation|enable-source-maps|trace-warnings|max-old-space-size=\d+|input-type=commonjs)$/;

/**
 * @param {string[]} words
 * @returns {Invocation | undefined}
 */
function readInvocation(words) {
  const count = words.findIndex((word) => !HARMLESS_FLAG.test(word));
  if (count < 0) return undefined;
  const [first, text, ...rest] = words.slice(count);
  if (!first.startsWith('-')) return { script: first, args: words.slice(count + 1), execArgv: words.slice(0, count) };
  if (text === undefined || !['-e', '--eval', '-p', '--print'].includes(first)) return undefined;
  const source = first.includes('p') ? `console.log(eval(${JSON.stringify(text)}))` : text;
  return { source, args: rest.slice(rest[0] === '--' ? 1 : 0), execArgv: words.slice(0, count + 2) };
}

/**
 * @param {Task} task
 * @param {Invocation} invocation
 * @returns {import('./job').Program}
 */
function* run(task, { source, script, args, execArgv }) {
  const { job, env, cwd } = task;
  const flag = env.NODE_OPTIONS?.split(' ').find((word) => word && !HARMLESS_FLAG.test(word));
  if (flag) loop.overlook(`${flag} in a child's NODE_OPTIONS`);
  script &&= require('../../node/path').resolve(cwd, script);
  const main = script && require('./disk').findScript(script);
  if (script && !main) {
    const standIn = hooks.unknownCommand?.(script, args);
    if (standIn) return yield* scripted(standIn)(task);
    require('../modules/native').refuseUnseen(script, script);
    source = `require(${JSON.stringify(script)})`; // fails in the child as Node's start does
  }

  const channel = task === job.tasks[0] ? job.host.channel : undefined;
  /** @type {import('./boot').Inheritance} */
  const inheritance = { stdin: task.files[0].end?.number, channel: channel?.number, script };
  const setup = { module: 'internal/child/boot', data: JSON.stringify(inheritance) };
  /** @type {[number, string][]} */
  const output = [];
  /** @type {import('./job').Outcome | undefined} */
  let outcome;
  let isAbrupt = false;
  const sharesOutput = task.files[1].own === 1 && task.files[2].own === 2;
  const process = (task.process = loop.spawn({ main, source, argv: args, execArgv, env, cwd, after: START_UP_MS, setup }, {
    output: sharesOutput ? undefined : (fd, text) => {
      output.push([fd, text]);
      job.advance();
    },
    exit(code, signal, ranOut) {
      outcome = { code, signal };
      isAbrupt = !ranOut && !signal;
      task.process = undefined;
      network.release(process.pid);
      job.advance();
    },
  }));
  // A process does not end by itself while its output waits for room in a pipe.
  while (!outcome?.signal && (output.length > 0 || !outcome)) {
    const piece = output.shift();
    if (!piece) yield;
    for (const wait of piece ? task.write(...piece) : []) {
      if (isAbrupt) loop.unsupported('the output that a child loses when it exits or crashes with its pipe full');
      yield wait;
    }
  }
  throw new Ended(outcome);
}

/** @param {string[]} words */
function nodeCommand(words) {
  if (['-v', '--version'].includes(words.join())) return scripted({ stdout: `${require('../../node/process').version}\n` });
  const invocation = readInvocation(words);
  return invocation && ((/** @type {Task} */ task) => run(task, invocation));
}

module.exports = { nodeCommand };
