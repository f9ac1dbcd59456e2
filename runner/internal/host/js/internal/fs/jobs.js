// Runs operations: at once, or trip by trip on the thread pool.
//
// A trip takes effect on another thread, at some moment before the loop hears of it. That moment matters only to an
// access that conflicts with it, so a trip is put off until it completes, and each conflicting access before then
// makes the explorer choose which of the two came first.

const { state } = require('../lifecycle');
const loop = require('../loop');
const pool = require('../pool');

/** @import { Callback, Claim, Operation, Trip } from './types' */

/** A trip that has been under way for longer has taken effect, even if the loop was too busy to hear of it. */
const longestTripMs = loop.maxStall();

/** @type {Set<Job>} */
const inFlight = new Set();

/**
 * @param {Claim[]} ours
 * @param {Claim[]} theirs
 */
const conflict = (ours, theirs) =>
  ours.some(([key, writes]) => theirs.some(([other, overwrites]) => key === other && (writes || overwrites)));

/**
 * Makes the system call, and resumes the operation with its outcome.
 * @param {Operation<unknown>} operation
 * @param {Trip} trip
 */
function perform(operation, trip) {
  for (const job of [...inFlight]) job.raceWith(trip);
  let result;
  try {
    result = trip.run();
  } catch (error) {
    return operation.throw(error);
  }
  return operation.next(result);
}

class Job {
  /** @type {Trip | undefined} The next one, until the operation is over. */
  #trip;
  /** @type {[error: unknown, value?: unknown]} */
  #outcome = [null];
  /** How many trips the scheduled completion stands for, and how many of them have been made. */
  #span = 0;
  #made = 0;
  #turns = 0;
  #scheduledTurn = 0;
  #startsAt = 0;

  /**
   * @param {string} api
   * @param {Operation<unknown>} operation
   * @param {Callback} callback
   */
  constructor(api, operation, callback) {
    this.api = api;
    this.operation = operation;
    this.callback = callback;
  }

  /** @param {Trip} trip */
  schedule(trip) {
    this.#trip = trip;
    this.#span = trip.span ?? 1;
    this.#turns = trip.turns ?? this.#span;
    this.#made = 0;
    // Executions merge only if their heaps are equal, so no more is remembered about time than is needed.
    this.#scheduledTurn = this.#turns > 1 ? loop.current().turn : 0;
    inFlight.add(this);
    this.#startsAt = Math.floor(loop.peek()) + pool.submit(this.api, { turns: this.#turns }, () => this.#complete());
  }

  #complete() {
    inFlight.delete(this);
    while (this.#trip && this.#made < this.#span) this.#advance(this.#trip);
    if (this.#trip) this.schedule(this.#trip);
    else this.callback(...this.#outcome);
  }

  /** @param {Trip} trip */
  #advance(trip) {
    this.#made++;
    this.#trip = undefined;
    try {
      const step = perform(this.operation, trip);
      if (step.done) this.#outcome = [null, step.value];
      else this.#trip = step.value;
    } catch (error) {
      this.#outcome = [error];
    }
  }

  /**
   * Lets those of this job's trips that may be under way get ahead of a rival.
   * @param {Trip} rival
   */
  raceWith(rival) {
    while (this.#trip && conflict(this.#trip.claims, rival.claims) && this.#made < this.#tripsStarted()) {
      if (!this.#isAhead()) return;
      this.#advance(this.#trip);
    }
  }

  /** Makes the trips of this visit to the pool, and says whether they complete a change to a file. */
  finishVisit() {
    if (!this.#trip?.changes) return false;
    while (this.#trip && this.#turns === 1 && this.#made < this.#span) this.#advance(this.#trip);
    return !this.#trip;
  }

  #isAhead() {
    const underWay = loop.peek() - this.#startsAt;
    if (underWay < 0) return false;
    if (underWay > longestTripMs && (this.#made === 0 || this.#turns === 1)) return true;
    return loop.choose(2, `whether ${this.api} has already reached the file`) === 1;
  }

  /** Each trip but the first is started by the poll phase that hears of the one before. */
  #tripsStarted() {
    const turn = 1 + loop.current().turn - this.#scheduledTurn;
    return turn >= this.#turns ? this.#span : turn;
  }
}

/** @type {Trip} What printing is to a job that writes to stdout. */
const printing = { claims: [['/dev/fd/1', true]], run() {} };

state.beforePrint.push(() => {
  for (const job of [...inFlight]) job.raceWith(printing);
});

/**
 * @template T
 * @param {string} api
 * @param {Operation<T>} operation
 * @returns {T}
 */
function runSync(api, operation) {
  let step = operation.next();
  loop.block(0, api);
  while (!step.done) step = /** @type {IteratorResult<Trip, T>} */ (perform(operation, step.value));
  return step.value;
}

/**
 * Bad arguments are thrown, since an operation checks them before its first trip.
 * @param {string} api
 * @param {Operation<unknown>} operation
 * @param {Callback} callback
 */
function runAsync(api, operation, callback) {
  const step = operation.next();
  if (step.done) loop.nextTick(callback, null, step.value);
  else new Job(api, operation, callback).schedule(step.value);
}

/**
 * @template T
 * @param {string} api
 * @param {Operation<T>} operation
 * @returns {Promise<T>}
 */
function runPromised(api, operation) {
  return new Promise((resolve, reject) => {
    const step = operation.next();
    if (step.done) resolve(step.value);
    else new Job(api, operation, (error, value) => (error ? reject(error) : resolve(value))).schedule(step.value);
  });
}

/**
 * `process.exit` lets the pool finish what it has been given, but calls nothing back.
 * @returns {string[]} The APIs whose pending calls all make their change nonetheless.
 */
function finishAtExit() {
  const jobs = [...inFlight];
  inFlight.clear();
  const cutOff = new Set(jobs.filter((job) => !job.finishVisit()).map(({ api }) => api));
  return jobs.map(({ api }) => api).filter((api) => !cutOff.has(api));
}

module.exports = { runSync, runAsync, runPromised, finishAtExit };
