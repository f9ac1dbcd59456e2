// Turns the notes of the loop and the built-in modules into events.

const loop = require('../internal/loop');
const { describe, describeThrown } = require('./describe');
const { watchTargetListener } = require('./emitters');
const { watchFileStream, heldBack, logFlushed } = require('./file-streams');
const { activeHit, log, assume, idOf } = require('./log');
const { noteInterval } = require('./latency');
const plan = require('./plan');
const { stretches } = require('./stretches');

/** @typedef {import('../internal/core').Task} Task */

/** A program that is still going after so many macrotasks has shown what it is going to. */
const MOST_TASKS = 1000;
/** A callback that has scheduled so many, or printed so often from a marked loop, is not going to return. */
const MOST_SCHEDULED_AT_ONCE = 3000;
const MOST_REPEATS = 30; // of one timer, or of the marked code
const SLOW_CALL_MS = 5;
const MOST_OUTPUT = 32 * 1024; // that is kept for comparing runs

/** @type {Set<number>} The ticks that marks queued. Those of the runtime are too many to log. */
const markedTicks = new Set();
/** @type {Map<number, number>} */
const timerRuns = new Map();
let slowingDown = false;
let scheduled = { step: -1, count: 0 };

/** What the run leaves behind. */
const left = { output: '', hasWrittenFiles: false, hasExited: false };

/** @param {string} api */
function countScheduled(api) {
  const step = loop.step();
  if (scheduled.step !== step) scheduled = { step, count: 0 };
  if (++scheduled.count > MOST_SCHEDULED_AT_ONCE) loop.block(Infinity, api);
}

/** @type {Record<string, (subject: any, detail: any) => void>} */
const handlers = {
  /** @param {Task} task */
  schedule({ id, api, queue, site, delayMs }) {
    if (queue !== 'tick') countScheduled(api);
    if (api.endsWith('setInterval')) noteInterval(delayMs);
    if (queue === 'process' || (queue === 'tick' && !activeHit())) return;
    if (queue === 'tick') markedTicks.add(id);
    log('scheduled', { Subject: id, Name: api, Queue: queue, Ms: delayMs, Place: site });
  },

  /** @param {Task} task */
  run({ id, api, queue, site, dueMs, ref }) {
    if (queue === 'process' || (queue === 'tick' && !markedTicks.delete(id))) return;
    if (queue === 'timer') timerRuns.set(id, (timerRuns.get(id) ?? 0) + 1);
    const repeats = Math.max(timerRuns.get(id) ?? 0, stretches.length);
    const isRestless = repeats > MOST_REPEATS && !require('./inputs').isBusy();
    if (isRestless || loop.current().task > MOST_TASKS) loop.stop();
    log('ran', { Subject: id, Name: api, Ms: dueMs, Count: Number(ref), Place: site });
  },

  /** @type {(api: string, ms: number) => void} */
  block(api, ms) {
    if (slowingDown || !activeHit()) return;
    if (plan.Bystander && ms < SLOW_CALL_MS) {
      assume('slowCall');
      slowingDown = true;
      loop.block(SLOW_CALL_MS - ms, api);
      slowingDown = false;
    }
    log('blocked', { Name: api, Ms: plan.Bystander ? Math.max(ms, SLOW_CALL_MS) : ms });
  },

  /** @type {(fd: number, text: string) => void} */
  output(_fd, text) {
    if (plan.Roles.includes('loop')) countScheduled('write');
    if (left.output.length < MOST_OUTPUT) left.output += text.slice(0, MOST_OUTPUT);
    log('printed', { Count: text.length, Place: loop.site() });
  },

  fileChanged: () => (left.hasWrittenFiles = true),
  overflow: (delay) => log('overflowed', { Value: describe(delay) }),
  unhandledRejection: (promise, reason) =>
    log('unhandled', {
      Subject: idOf(promise),
      Name: reason instanceof TypeError ? 'TypeError' : undefined,
      Value: describe(reason),
    }),
  /** @param {unknown} error */
  uncaughtException(error) {
    const thrown = describeThrown(error);
    log('crashed', thrown);
    require('./lost-globals').noteLostGlobal(thrown.Value.Text, thrown.Place?.File);
    if (!plan.Outlive) return;
    assume('outlive');
    require('../node/process').once('uncaughtException', () => {});
  },
  /** @type {(code: number, explicit: boolean) => void} */
  exit(_code, explicit) {
    left.hasExited = explicit;
    if (explicit) log('exited', { Count: heldBack() });
  },
  fileStream: watchFileStream,
  flushed: logFlushed,
  targetListener: watchTargetListener,
  spawn: (child, start) => require('./children').watchChild(child, start),
  reapedEarly: () => assume('crowded'),
  pipeFull: (child) => log('pipeFull', { Subject: idOf(child) }),
};

/** @type {(kind: string, subject: unknown, detail?: unknown) => void} */
const note = (kind, subject, detail) => handlers[kind]?.(subject, detail);

module.exports = { note, left };
