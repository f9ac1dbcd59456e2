// The functions of fs-extra, made of those of `fs`. They have the same effect, though not always by the same steps.

const { loadBuiltin } = require('../internal/modules/locate');
const { isProgramFunction, stub } = require('./stub');

/** @typedef {import('./drop-ins').Makers} Makers */
/** @typedef {Generator<[string, ...unknown[]], any, any>} Steps Each is a function of `fs` with its arguments. */
/** @typedef {(...args: any[]) => Steps} Recipe */

const fs = loadBuiltin('fs');
const path = loadBuiltin('path');

/** @param {unknown} folder @returns {Steps} */
function* ensureDir(folder) {
  return yield ['mkdir', folder, { recursive: true }];
}

/** @param {unknown} target @returns {Steps} */
function* remove(target) {
  yield ['rm', target, { recursive: true, force: true }];
}

/** @param {unknown} file @param {unknown} data @param {unknown} options @returns {Steps} */
function* outputFile(file, data, options) {
  yield* ensureDir(path.dirname(file));
  yield ['writeFile', file, data, options];
}

/** @type {(value: unknown, options: any) => string} */
const asJson = (value, options) => `${JSON.stringify(value, options?.replacer, options?.spaces)}\n`;

/** @type {Record<string, Recipe>} By the names that each goes by. */
const RECIPES = {
  'ensureDir mkdirp mkdirs': ensureDir,
  remove,
  outputFile,
  'outputJson outputJSON': (file, value, options) => outputFile(file, asJson(value, options), options),
  'ensureFile createFile': (file) => outputFile(file, '', { flag: 'a' }),
  *'writeJson writeJSON'(file, value, options) {
    yield ['writeFile', file, asJson(value, options), options];
  },
  *'readJson readJSON'(file, options) {
    const text = yield ['readFile', file, 'utf8'];
    try {
      return JSON.parse(text.replace(/^\uFEFF/, ''), options?.reviver);
    } catch (error) {
      if (options?.throws === false) return null;
      throw error;
    }
  },
  *'emptyDir emptydir'(folder) {
    yield* ensureDir(folder);
    for (const name of yield ['readdir', folder]) yield* remove(path.join(folder, name));
  },
  *copy(from, to) {
    yield ['cp', from, to, { recursive: true }];
  },
  *move(from, to) {
    yield* ensureDir(path.dirname(to));
    yield ['rename', from, to];
  },
  *pathExists(target) {
    return yield ['exists', target];
  },
};
const STUBBED = ['ensureLink', 'createLink', 'ensureSymlink', 'createSymlink'];

/** @type {(name: string, ...args: unknown[]) => Promise<unknown>} */
const promised = async (name, ...args) => loadBuiltin('util').promisify(fs[name])(...args);

/** @param {Steps} steps */
function runNow(steps) {
  let step = steps.next();
  while (!step.done) step = steps.next(fs[`${step.value[0]}Sync`](...step.value.slice(1)));
  return step.value;
}

/** @param {Steps} steps */
async function runLater(steps) {
  let step = steps.next();
  while (!step.done) step = steps.next(await promised(...step.value));
  return step.value;
}

/** @type {(recipe: Recipe) => (...args: any[]) => unknown} */
const withEitherEnding = (recipe) => (...args) => {
  if (!isProgramFunction(args.at(-1))) return runLater(recipe(...args));
  const callback = args.pop();
  runLater(recipe(...args)).then((result) => callback(null, result), callback);
};

/** @type {(members: Makers, admit: import('./stub').Admit) => Makers} Adds to the members of `fs`. */
module.exports = (members, admit) => {
  for (const name of Object.keys(members).filter((name) => `${name}Sync` in members)) {
    members[name] = () => (/** @type {unknown[]} */ ...args) =>
      isProgramFunction(args.at(-1)) ? fs[name](...args) : promised(name, ...args);
  }
  for (const [names, recipe] of Object.entries(RECIPES)) {
    for (const name of names.split(' ')) {
      members[name] = () => withEitherEnding(recipe);
      members[`${name}Sync`] = () => (/** @type {unknown[]} */ ...args) => runNow(recipe(...args));
    }
  }
  for (const name of STUBBED.flatMap((name) => [name, `${name}Sync`])) members[name] = () => stub(admit, name);
  return members;
};
