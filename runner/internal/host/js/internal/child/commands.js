// The commands that are simulated.

const hooks = require('../hooks');
const loop = require('../loop');

/** @typedef {import('./job').Task} Task */
/** @typedef {import('./job').Program} Program */
/** @typedef {(task: Task) => Program} Main */
/** @typedef {(args: string[], builtin: boolean) => Main | undefined} Command Declines arguments that it does not understand. */

const ESCAPES = /** @type {Record<string, string>} */ ({ n: '\n', t: '\t', r: '\r', 0: '\0', '\\': '\\' });
const SECONDS = /** @type {Record<string, number>} */ ({ '': 1, s: 1, m: 60, h: 3600, d: 86400 });
const LONGEST_OUTPUT = 16 << 20;

/** @param {string} text */
const unescaped = (text) => text.replace(/\\([ntr0\\])/g, (_, letter) => ESCAPES[letter]);

/** @type {(behaviour: import('../hooks').Command) => Main} */
const scripted = ({ stdout = '', stderr = '', ms = 0, code = 0 }) => function* (task) {
  yield* task.write(1, stdout);
  yield* task.write(2, stderr);
  yield* task.sleep(ms);
  return code;
};

/** @type {Command} */
function echo(args, builtin) {
  // The shell's own echo always reads escapes, and takes no flag but -n.
  const flags = (builtin ? /^-n$/ : /^-[neE]+$/).exec(args[0])?.[0] ?? '';
  const text = args.slice(flags ? 1 : 0).join(' ');
  return scripted({ stdout: (builtin || flags.includes('e') ? unescaped(text) : text) + (flags.includes('n') ? '' : '\n') });
}

/** @type {Command} */
function printf([format, ...values]) {
  if (format === undefined || /%/.test(format.replace(/%[sd%]/g, ''))) return undefined;
  const fill = () => unescaped(format).replace(/%([sd%])/g, (_, kind) => (kind === '%' ? kind : values.shift() ?? (kind === 'd' ? '0' : '')));
  let stdout = fill();
  while (values.length > 0 && /%[sd]/.test(format.replaceAll('%%', ''))) stdout += fill();
  return scripted({ stdout });
}

/** @type {Command} */
function cat(paths) {
  if (paths.some((path) => /^-.|^\/dev\//.test(path))) return undefined;
  return function* (task) {
    let code = 0;
    for (const path of paths.length > 0 ? paths : ['-']) {
      const data = path === '-' ? '' : require('./disk').read(task.cwd, path);
      if (data === undefined) code = 1;
      yield* data === undefined ? task.write(2, `cat: ${path}: No such file or directory\n`) : task.write(1, data);
      for (let input; path === '-' && (input = yield* task.read()); ) yield* task.write(1, input);
    }
    return code;
  };
}

/** @type {Command} */
function sleep(args) {
  const [, amount, unit] = /^(\d*\.?\d+)([smhd]?)$/.exec(args.join()) ?? [];
  if (args.join() === 'infinity') return scripted({ ms: Infinity });
  return amount === undefined ? undefined : scripted({ ms: Number(amount) * SECONDS[unit] * 1000 });
}

/** @type {Command} */
function seq(args) {
  if (!/^\d+(,\d+)?$/.test(args.join())) return undefined;
  const [first, last] = (args.length === 1 ? [1, ...args] : args).map(Number);
  if (last > LONGEST_OUTPUT / 8) return undefined;
  return scripted({ stdout: Array.from({ length: last - first + 1 }, (_, index) => `${first + index}\n`).join('') });
}

/**
 * Only `head -c SIZE /dev/zero`, the usual way to fill a pipe.
 * @type {Command}
 */
function head(args) {
  const size = Number(/^-c ?(\d+) \/dev\/zero$/.exec(args.join(' '))?.[1]);
  return size <= LONGEST_OUTPUT ? scripted({ stdout: new Uint8Array(size) }) : undefined;
}

/** @type {Command} */
const shell = ([flag, line, ...rest]) => (flag === '-c' && line !== undefined && rest.length === 0 ? require('./shell')(line) : undefined);

/** @type {Record<string, Command>} */
const COMMANDS = {
  bash: shell,
  cat,
  echo,
  false: () => scripted({ code: 1 }),
  head,
  node: (args) => require('./node').nodeCommand(args),
  printf,
  pwd: () => (task) => scripted({ stdout: `${task.cwd}\n` })(task),
  seq,
  sh: shell,
  sleep,
  true: () => scripted({}),
};

/** The words with which programs name a command in order to fail, as in `no-such-command`. */
const SAYS_ABSENT = new RegExp(
  String.raw`no-?such|non-?exist|does-?no?t-?exist|(^|-)(not-(a|an|real|found|here|there|installed|exist\w*)|nope|bogus|missing|absent)(-|$)` +
    String.raw`|(unknown|invalid|fake|bad)-?(command|cmd|program|binary|executable)`,
);

/**
 * Whether it is safe to say that there is no such program. A bare name or a `bin` directory holds
 * whatever the user has installed, so there only a name that itself says so will do.
 * @param {string} file
 * @param {string} cwd
 */
function isMissing(file, cwd) {
  const named = SAYS_ABSENT.test(file.toLowerCase().replace(/[_/.]/g, '-'));
  if (!file.includes('/')) return named;
  return (named || !/(^|\/)(\.?s?bin|opt)\//.test(file)) && !require('./disk').exists(cwd, file);
}

/**
 * What a command line does. A command that is not known stops the run.
 * @param {string} file
 * @param {string[]} args
 * @param {string} cwd
 * @param {boolean} [builtin] Whether the shell runs it itself.
 * @returns {Main | undefined} Undefined if the program does not exist.
 */
function findCommand(file, args, cwd, builtin = false) {
  const name = file === require('../../node/process').execPath ? 'node' : file.replace(/^(\/usr)?\/bin\//, '');
  const known = Object.hasOwn(COMMANDS, name) ? COMMANDS[name](args, builtin) : undefined;
  if (known) return known;
  const answer = hooks.unknownCommand?.(file, args);
  if (answer) return scripted(answer);
  return isMissing(file, cwd) ? undefined : loop.unsupported(`the command ${[file, ...args].join(' ')}`);
}

module.exports = { findCommand, scripted };
