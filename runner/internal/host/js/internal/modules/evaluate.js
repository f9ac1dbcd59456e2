// Runs a linked graph in the order that ECMAScript gives for cyclic module records: depth first, with
// a module that awaits holding back its importers and nothing else.

const core = require('../core');
const { then, withResolvers } = require('../language/promises');
const files = require('./native');

/** @typedef {import('./records').BaseModule} Module */

let asyncModules = 0;

/**
 * Says how the next promise reaction, which will run the program's modules, appears in a trace.
 * @param {string} api
 * @param {import('./native').Site} site
 */
function nameNextStep(api, { file, line, column }) {
  files.placeNextReaction(file, line, column);
  core.nameNextReaction(api);
}

/**
 * Runs as much of the graph as can run now. A failure is left in the root's `failure`.
 * @param {Module} root
 */
function start(root) {
  /** @type {Module[]} */
  const stack = [];
  try {
    enter(root, stack);
  } catch (error) {
    for (const failed of stack) Object.assign(failed, { status: 'evaluated', failure: { error } });
  }
}

/**
 * @param {Module} wanted
 * @returns {Promise<void>} Settles when the whole graph has run.
 */
function evaluate(wanted) {
  const root = wanted.cycleRoot;
  if (!root.outcome) {
    root.outcome = withResolvers();
    start(root);
    if (root.failure) root.outcome.reject(root.failure.error);
    else if (!root.asyncOrder) root.outcome.resolve();
  }
  return root.outcome.promise;
}

/**
 * @param {Module} current
 * @param {Module[]} stack The modules whose cycle is not complete.
 */
function enter(current, stack) {
  if (current.failure) throw current.failure.error;
  if (current.status !== 'linked') return;
  current.status = 'evaluating';
  current.index = current.lowestIndex = stack.push(current) - 1;
  for (const dependency of new Set(current.dependencies)) {
    enter(dependency, stack);
    dependOn(current, dependency);
  }
  if (current.awaitedDependencies > 0 || current.hasAwait) current.asyncOrder = ++asyncModules;
  if (current.awaitedDependencies === 0) execute(current);
  if (current.lowestIndex < current.index) return;
  for (const member of stack.splice(current.index)) {
    member.status = member.asyncOrder ? 'waiting' : 'evaluated';
    member.cycleRoot = current;
  }
}

/**
 * @param {Module} parent
 * @param {Module} dependency
 */
function dependOn(parent, dependency) {
  const inCycle = dependency.status === 'evaluating';
  if (inCycle) parent.lowestIndex = Math.min(parent.lowestIndex, dependency.lowestIndex);
  const awaited = inCycle ? dependency : dependency.cycleRoot;
  if (awaited.failure) throw awaited.failure.error;
  if (awaited.asyncOrder) {
    parent.awaitedDependencies++;
    awaited.waitingParents.push(parent);
  }
}

/** @param {Module} ready */
function execute(ready) {
  const running = ready.execute();
  if (!running) return;
  if (ready.importedAt) nameNextStep('import', ready.importedAt);
  then(running, () => fulfilled(ready), (error) => rejected(ready, error));
}

/** @param {Module} done */
function markDone(done) {
  done.status = 'evaluated';
  done.asyncOrder = 0;
  done.outcome?.resolve();
}

/** @param {Module} done */
function fulfilled(done) {
  if (done.status === 'evaluated') return;
  markDone(done);
  for (const ready of released(done, []).sort((a, b) => a.asyncOrder - b.asyncOrder)) {
    if (ready.status === 'evaluated') continue;
    try {
      execute(ready);
      if (!ready.hasAwait) markDone(ready);
    } catch (error) {
      rejected(ready, error);
    }
  }
}

/**
 * Collects the importers that have nothing left to wait for once a module is done.
 * @param {Module} done
 * @param {Module[]} ready
 */
function released(done, ready) {
  for (const parent of done.waitingParents) {
    if (ready.includes(parent) || parent.cycleRoot.failure || --parent.awaitedDependencies > 0) continue;
    ready.push(parent);
    if (!parent.hasAwait) released(parent, ready);
  }
  return ready;
}

/**
 * @param {Module} failed
 * @param {unknown} error
 */
function rejected(failed, error) {
  if (failed.status === 'evaluated') return;
  Object.assign(failed, { status: 'evaluated', asyncOrder: 0, failure: { error } });
  for (const parent of failed.waitingParents) rejected(parent, error);
  failed.outcome?.reject(error);
}

module.exports = { start, evaluate, nameNextStep };
