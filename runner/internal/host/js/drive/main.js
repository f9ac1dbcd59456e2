// The driver of a confirmation run. It is set up before the program starts, and reports when it has ended.

const hooks = require('../internal/hooks');
const loop = require('../internal/loop');
const { describe, fromText, inProject } = require('./describe');
const { watchEmitters, logKeptListeners } = require('./emitters');
const { causeFatal } = require('./failures');
const { addLastStep, keepAlive } = require('./inputs');
const { outlastIntervals } = require('./latency');
const { run, log, waiters } = require('./log');
const { calls, logFinalStates } = require('./marks');
const { note, left } = require('./notes');
const plan = require('./plan');
const { stretches } = require('./stretches');
const { standIn } = require('./world');

const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGUSR2'];

function sendSignal() {
  const process = require('../node/process');
  const Name = [plan.Signal, ...SIGNALS].find((signal) => process.listenerCount(signal) > 0);
  if (!Name || require('./launch').isThread()) return; // only the main thread gets signals
  if (causeFatal(Name)) return;
  keepAlive();
  log('sent', { Name });
  process.kill(process.pid, Name);
}

/** A script that listens for messages is one that a parent forks. */
function actAsParent() {
  const process = require('../node/process');
  if (process.listenerCount('message') > 0) require('./handlers').openChannelToChild(process);
}

/** @param {import('./plan').Entry} entry */
function loadAndCall(entry) {
  const file = `/project/${entry.File}`;
  const commonjs = require('../internal/modules/commonjs');
  /** @param {unknown} exports */
  const call = (exports) => require('./calls').callEntry(entry, exports);
  if (commonjs.isModule(file))
    require('../internal/modules/import').importDynamically(file, file, undefined).then(call);
  else call(commonjs.load(file));
}

/** A handler for a signal or a failure is a way into the program that this run may not have taken. */
function awaitsOutside() {
  const events = require('../node/process').eventNames();
  return events.some((/** @type {string | symbol} */ name) => /^(SIG|un|message|disconnect)/.test(String(name)));
}

/** What the run leaves undone. */
function leftWaiting() {
  const all = waiters();
  if (!left.hasExited || !all.some(({ Queue }) => Queue === 'io')) return all;
  const finished = require('../internal/fs/jobs').finishAtExit();
  return all.filter(({ API }) => !finished.includes(API));
}

function report() {
  logFinalStates();
  logKeptListeners();
  /** @type {[string, string, number][]} */
  const written = left.hasWrittenFiles ? require('../internal/fs').written() : [];
  return JSON.stringify({
    ...run,
    Stretches: stretches,
    Waiting: leftWaiting(),
    Steps: loop.step(),
    EndMs: loop.peek(),
    Outside: run.Outside || awaitsOutside(),
    Lines: left.output === '' ? [] : left.output.replace(/\n$/, '').split('\n').map(describe),
    Files: written.map(([path, Digest, Size]) => ({ Path: fromText(inProject(path)), Digest, Size })),
  });
}

/** @param {string} json An evidence.Plan. */
module.exports = (json) => {
  Object.assign(plan, JSON.parse(json));
  require('../internal/lifecycle').state.observer = report;
  Object.defineProperty(globalThis, '__looplint', { value: { ...calls, ...require('./open-tests') } });
  watchEmitters();
  standIn();
  hooks.note = note;
  hooks.listening = (server) => require('./servers').openChannelsTo(server);
  addLastStep(actAsParent);
  if (plan.Signals || plan.Signal) addLastStep(sendSignal);
  if (plan.Entry && (plan.Slow || plan.Bystander)) addLastStep(outlastIntervals);
  if (plan.Entry) loadAndCall(plan.Entry);
};
