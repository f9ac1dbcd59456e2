// Fits stubs to the parameters of Node's functions. A needed one becomes a real value, and an optional one is left out.

const { isProxy } = /** @type {Record<string, (value: unknown) => boolean>} */ (require('../node/util/types'));
const { asUrl, portFor, standsIn } = require('./concrete');
const { STUB_TEXT, STUB_URL, isStub } = require('./stub');

/** @typedef {(value: any) => unknown} Fit Gives what takes a stub's place. */

/** @type {Fit} */
const omitted = () => undefined;
const yes = () => true;
const urlOf = () => STUB_URL;
/** @param {object} source */
const readable = (source) => require('./stub-streams').readableFor(source);

/**
 * The needed parameters of each module's functions, by their names less any `Sync`. The first match counts.
 * @type {Record<string, [RegExp, Fit[]][]>}
 */
const SIGNATURES = {
  fs: [
    [/^((write|append|copy)File|rename|cp|(sym)?link|write)$/, [String, String]],
    [/^chmod$/, [String, () => 0o644]],
    [/^utimes$/, [String, Number, Number]],
    [/./, [String]],
  ],
  child_process: [
    [/^exec$/, [String]],
    [/./, [String, () => [STUB_TEXT]]],
  ],
  crypto: [
    [/^(createHash|createHmac|hash)$/, [() => 'sha256', String]],
    [/^pbkdf2$/, [String, String, Number, Number, () => 'sha256']],
    [/^scrypt$/, [String, String, Number]],
    [/^random(Bytes|Int)$/, [Number]],
    [/^randomUUID$/, []],
    [/./, [String, String]],
  ],
  zlib: [
    [/^create/, []],
    [/./, [String]],
  ],
  http: [[/^(get|request)$/, [urlOf]]],
  stream: [[/^finished$/, [(source) => readable(source).resume()]]],
  readline: [[/^createInterface$/, [readable]]],
  fetch: [[/./, [urlOf]]],
};
SIGNATURES.https = SIGNATURES.http;

/** @type {Record<string, Fit>} The options that are not left out. */
const OPTIONS = {
  host: String,
  hostname: String,
  port: portFor,
  method: () => 'POST',
  body: String,
  input: String,
  detached: yes,
  force: yes,
  recursive: yes,
};

/** @type {(value: unknown, fit: Fit) => unknown} */
const fitted = (value, fit) => (standsIn(value) ? fit(value) : value);

/** @param {any} value */
const isPlain = (value) => Object(value) === value && !isProxy(value) && Object.getPrototypeOf(value) === Object.prototype;

/** @type {(value: any, fits: Record<string, Fit>) => unknown} A list of texts or a set of options may hold stubs. */
function withFittedParts(value, fits) {
  if (Array.isArray(value)) return value.some(isStub) ? value.map((item) => fitted(item, String)) : value;
  if (!isPlain(value) || !Object.values(Object.getOwnPropertyDescriptors(value)).some((own) => isStub(own.value))) return value;
  const options = Object.entries(value).map(([key, option]) => [key, fitted(option, fits[key] ?? omitted)]);
  return Object.fromEntries(options.filter(([, option]) => option !== undefined));
}

/** @type {(url: unknown, scheme: string) => unknown} A made-up URL has whichever scheme its reader wants. */
function withScheme(url, scheme) {
  const text = typeof url === 'string' ? (asUrl(url) ?? url) : '';
  return text.startsWith(STUB_URL) ? text.replace('http', scheme) : url;
}

/** @type {(args: any[], count: number) => unknown[]} The first so many arguments are a pipeline's stages, or one list of them. */
function fitStages(args, count) {
  if (count === 1 && Array.isArray(args[0])) return args.with(0, fitStages(args[0], args[0].length));
  return args.map((arg, at) => (at < count ? fitted(arg, (stage) => require('./stub-streams').stageFor(stage, at, count)) : arg));
}

/** @type {(module: string, name: string, args: any[]) => unknown[]} */
function fitArguments(module, name, args) {
  const family = module.replace('/promises', '');
  if (name === 'pipeline') return fitStages(args, module === 'stream' ? args.length - 1 : args.length);
  const needed = SIGNATURES[family] ? SIGNATURES[family].find(([names]) => names.test(name.replace(/Sync$/, '')))?.[1] : args.map(() => String);
  if (!needed) return args;
  const needsCallback = /^(fs|zlib)$/.test(module) && !/^create|Sync$/.test(name);
  const isCallback = (/** @type {number} */ at) => needsCallback && at > 0 && at === args.length - 1;
  const fits = family === 'readline' ? { input: readable } : OPTIONS;
  const list = args.map((arg, at) => (isCallback(at) ? arg : withFittedParts(fitted(arg, needed[at] ?? omitted), fits)));
  return family.startsWith('http') && list.length > 0 ? list.with(0, withScheme(list[0], family)) : list;
}

module.exports = { fitArguments };
