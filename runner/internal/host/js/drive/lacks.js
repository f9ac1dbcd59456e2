// Tells the confirmer what a run asked for and did not find, so that a later run can make it up.

const { run, assume } = require('./log');
const plan = require('./plan');

/** The bits of evidence.Lack. */
const LACKS = { file: 1, variable: 2, peer: 2, option: 4, maker: 4 };

/**
 * Notes that something is missing, and reports whether this plan makes it up.
 * @type {(kind: keyof typeof LACKS, name: string) => boolean}
 */
function furnishes(kind, name) {
  run.Lacks |= LACKS[kind];
  if ((plan.Furnish & LACKS[kind]) === 0) return false;
  assume(kind, name);
  return true;
}

module.exports = { furnishes };
