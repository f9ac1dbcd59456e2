const { codedError } = require('../errors');
const { validateOneOf } = require('../validate');

/** @typedef {Record<string, { type: 'string' | 'boolean', short?: string, multiple?: boolean, default?: unknown }>} Options */
/** @typedef {{ kind: string, index: number, name?: string, rawName?: string, value?: string, inlineValue?: boolean }} Token */

/** @type {(code: string, message: string) => Error} */
const usageError = (code, message) => codedError(TypeError, `ERR_PARSE_ARGS_${code}`, message);

/**
 * The options that one argument spells, each with the value that is written inside the argument.
 * @type {(arg: string, options: Options) => [name: string, rawName: string, value?: string][]}
 */
function spelledBy(arg, options) {
  const long = /^--(.[^=]*)(?:=(.*))?$/s.exec(arg);
  if (long) return [[long[1], `--${long[1]}`, long[2]]];
  const name = Object.keys(options).find((key) => options[key].short === arg[1]) ?? arg[1];
  const rest = arg.slice(2);
  if (rest && options[name]?.type === 'string') return [[name, arg.slice(0, 2), rest]];
  return [[name, arg.slice(0, 2)], ...(rest ? spelledBy(`-${rest}`, options) : [])];
}

/** @type {(args: string[], options: Options) => Token[]} */
function tokenize(args, options) {
  /** @type {Token[]} */
  const tokens = [];
  let optionsEnded = false;
  for (let next = 0; next < args.length;) {
    const index = next++;
    const arg = args[index];
    if (optionsEnded || arg.length < 2 || arg[0] !== '-') {
      tokens.push({ kind: 'positional', index, value: arg });
    } else if (arg === '--') {
      optionsEnded = true;
      tokens.push({ kind: 'option-terminator', index });
    } else {
      for (const [name, rawName, inline] of spelledBy(arg, options)) {
        const value = inline ?? (options[name]?.type === 'string' ? args[next++] : undefined);
        tokens.push({
          kind: 'option',
          name,
          rawName,
          index,
          value,
          inlineValue: value === undefined ? undefined : inline !== undefined,
        });
      }
    }
  }
  return tokens;
}

/** @type {(token: Token, name: string, options: Options, allowPositionals: boolean) => void} */
function checkUsage({ rawName = '', value, inlineValue }, name, options, allowPositionals) {
  if (!Object.hasOwn(options, name)) {
    const hint = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw usageError('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowPositionals ? hint : ''}`);
  }
  const { type, short } = options[name];
  const spelling = `${short ? `-${short}, ` : ''}--${name}`;
  if (type === 'string' && value === undefined) {
    throw usageError('INVALID_OPTION_VALUE', `Option '${spelling} <value>' argument missing`);
  }
  if (type === 'boolean' && value !== undefined) {
    throw usageError('INVALID_OPTION_VALUE', `Option '${spelling}' does not take an argument`);
  }
  if (!inlineValue && /^-./.test(value ?? '')) {
    const example = `'--${name}=-XYZ'${rawName.startsWith('--') ? '' : ` or '${rawName}-XYZ'`}`;
    throw usageError(
      'INVALID_OPTION_VALUE',
      `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
        `To specify an option argument starting with a dash use ${example}.`,
    );
  }
}

/** @param {{ args?: string[], options?: Options, strict?: boolean, allowPositionals?: boolean, allowNegative?: boolean, tokens?: boolean }} [config] */
module.exports = function parseArgs(config = {}) {
  const {
    args = require('../../node/process').argv.slice(2),
    options = {},
    strict = true,
    allowPositionals = !strict,
  } = config;
  for (const [name, { type }] of Object.entries(options)) {
    validateOneOf(type, `options.${name}.type`, ['string', 'boolean']);
  }
  const tokens = tokenize(args, options);
  const values = Object.create(null);
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === 'positional' && !allowPositionals) {
      throw usageError(
        'UNEXPECTED_POSITIONAL',
        `Unexpected argument '${token.value}'. This command does not take positional arguments`,
      );
    }
    if (token.kind === 'positional') positionals.push(token.value);
    if (token.name === undefined) continue;
    const negated = config.allowNegative && token.name.startsWith('no-') && token.value === undefined;
    const name = (token.name = negated ? token.name.slice('no-'.length) : token.name);
    if (strict) checkUsage(token, name, options, allowPositionals);
    const value = token.value ?? !negated;
    values[name] = options[name]?.multiple ? [...(values[name] ?? []), value] : value;
  }
  for (const [name, option] of Object.entries(options)) {
    if (option.default !== undefined) values[name] ??= option.default;
  }
  return config.tokens ? { values, positionals, tokens } : { values, positionals };
};
