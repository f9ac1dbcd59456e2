// The modelled machine is Linux, so these are POSIX paths.

const { validateObject, validateString } = require('../internal/validate');

/**
 * The names along a path, without `.` and with `..` applied.
 * @param {string} text
 */
function namesIn(text) {
  /** @type {string[]} */
  const names = [];
  for (const name of text.split('/')) {
    if (name === '..' && names.length > 0 && names.at(-1) !== '..') names.pop();
    else if (name === '..' ? text[0] !== '/' : name !== '' && name !== '.') names.push(name);
  }
  return names;
}

/** @param {string} text */
function isAbsolute(text) {
  validateString(text, 'path');
  return text[0] === '/';
}

/** @param {string} text */
function normalize(text) {
  const root = isAbsolute(text) ? '/' : '';
  const clean = root + namesIn(text).join('/') || '.';
  return text.endsWith('/') && clean !== '/' ? `${clean}/` : clean;
}

/** @param {string[]} parts */
function join(...parts) {
  for (const part of parts) validateString(part, 'path');
  return normalize(parts.filter(Boolean).join('/'));
}

/**
 * @param {string[]} parts
 * @returns {string}
 */
function resolve(...parts) {
  let whole = '';
  for (let i = parts.length - 1; i >= 0 && whole[0] !== '/'; i--) {
    validateString(parts[i], `paths[${i}]`);
    if (parts[i]) whole = `${parts[i]}/${whole}`;
  }
  if (whole[0] !== '/') whole = `${require('./process').cwd()}/${whole}`;
  return `/${namesIn(whole).join('/')}`;
}

/** @type {(from: string, to: string) => string} */
function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  const [start, goal] = [namesIn(resolve(from)), namesIn(resolve(to))];
  let shared = 0;
  while (shared < start.length && start[shared] === goal[shared]) shared++;
  return [...start.slice(shared).fill('..'), ...goal.slice(shared)].join('/');
}

/** @param {string} text */
function parse(text) {
  const root = isAbsolute(text) ? '/' : '';
  let end = text.length;
  while (text[end - 1] === '/') end--;
  const slash = text.lastIndexOf('/', end - 1);
  const base = text.slice(slash + 1, end);
  const dot = base.lastIndexOf('.');
  const ext = dot > 0 && base !== '..' ? base.slice(dot) : '';
  return {
    root,
    dir: slash > 0 ? text.slice(0, slash) : root,
    base,
    ext,
    name: base.slice(0, base.length - ext.length),
  };
}

/** @param {Partial<ReturnType<typeof parse>>} parts */
function format(parts) {
  validateObject(parts, 'pathObject');
  const { root, dir, name, ext } = parts;
  const base = parts.base || `${name || ''}${ext && ext[0] !== '.' ? '.' : ''}${ext || ''}`;
  return dir && dir !== root ? `${dir}/${base}` : (root || '') + base;
}

/** @type {(text: string, suffix?: string) => string} */
function basename(text, suffix = '') {
  validateString(suffix, 'suffix');
  const { base } = parse(text);
  if (text === suffix) return '';
  return base !== suffix && base.endsWith(suffix) ? base.slice(0, base.length - suffix.length) : base;
}

const path = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath: (/** @type {string} */ text) => text,
  _makeLong: (/** @type {string} */ text) => text,
  dirname: (/** @type {string} */ text) => parse(text).dir || '.',
  basename,
  extname: (/** @type {string} */ text) => parse(text).ext,
  format,
  parse,
  matchesGlob: () => require('../internal/loop').unsupported('path.matchesGlob'),
  sep: '/',
  delimiter: ':',
};

module.exports = Object.defineProperties(path, {
  posix: { value: path, enumerable: true },
  win32: { get: () => require('./path/win32'), enumerable: true },
});
