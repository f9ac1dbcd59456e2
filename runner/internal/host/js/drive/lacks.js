// Tells the confirmer what a run asked for and did not find, so that a later run can make it up.

const { run, assume } = require('./log');
const plan = require('./plan');

/** The bits of evidence.Lack. */
const LACKS = { file: 1, variable: 2, peer: 2, arguments: 4, input: 4, header: 4, worker: 4, data: 4, ending: 4, test: 4, option: 8, maker: 8, flag: 8, globals: 16 };

/** @param {keyof typeof LACKS} kind */
const isFurnished = (kind) => (plan.Furnish & LACKS[kind]) !== 0;

/**
 * Notes that something is missing, and reports whether this plan makes up such things.
 * @param {keyof typeof LACKS} kind
 */
function mayFurnish(kind) {
  run.Lacks |= LACKS[kind];
  return isFurnished(kind);
}

/** @type {(kind: keyof typeof LACKS, name: string) => boolean} The same, and admits what is made up. */
function furnishes(kind, name) {
  if (!mayFurnish(kind)) return false;
  assume(kind, name);
  return true;
}

module.exports = { isFurnished, mayFurnish, furnishes };
