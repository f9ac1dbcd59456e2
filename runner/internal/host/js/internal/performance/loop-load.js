// How busy the loop is, in virtual time.

const loop = require('../loop');
const { setInterval, clearInterval } = require('../../node/timers');

const NS_PER_MS = 1e6;

/** @typedef {{ idle: number, active: number, utilization: number }} Utilization */

/** @type {(idle: number, active: number) => Utilization} */
const utilization = (idle, active) => ({ idle, active, utilization: active / (idle + active) });

/** @type {(later?: Utilization, earlier?: Utilization) => Utilization} */
function eventLoopUtilization(later, earlier) {
  const { idle, active } = loop.load();
  if (loop.current().phase === 'main') return { idle: 0, active: 0, utilization: 0 };
  const [to, from] = earlier && later ? [later, earlier] : [{ idle, active }, later];
  return utilization(to.idle - (from?.idle ?? 0), to.active - (from?.active ?? 0));
}

/** The gaps between the beats of an unref'd timer, in nanoseconds. */
class ELDHistogram {
  /** @type {number[]} */
  #gaps = [];
  /** @type {number | undefined} */
  #lastBeat;
  /** @type {unknown} */
  #timer;
  #resolution;

  /** @param {number} resolution */
  constructor(resolution) {
    this.#resolution = resolution;
  }

  #beat() {
    const now = loop.now();
    if (this.#lastBeat !== undefined) this.#gaps.push(Math.round((now - this.#lastBeat) * NS_PER_MS));
    this.#lastBeat = now;
  }

  enable() {
    if (this.#timer) return false;
    this.#timer = setInterval(() => this.#beat(), this.#resolution).unref();
    return true;
  }

  disable() {
    if (!this.#timer) return false;
    this.#timer = void clearInterval(this.#timer);
    return true;
  }

  reset() {
    [this.#gaps, this.#lastBeat] = [[], undefined];
  }

  get count() {
    return this.#gaps.length;
  }

  get min() {
    return this.#gaps.reduce((a, b) => Math.min(a, b), 2 ** 63);
  }

  get max() {
    return this.#gaps.reduce((a, b) => Math.max(a, b), 0);
  }

  get mean() {
    return this.#gaps.reduce((sum, gap) => sum + gap, 0) / this.count;
  }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(this.#gaps.reduce((sum, gap) => sum + (gap - mean) ** 2, 0) / this.count);
  }

  get exceeds() {
    return 0;
  }

  /** @param {number} percent */
  percentile(percent) {
    return [...this.#gaps].sort((a, b) => a - b)[Math.ceil((percent / 100) * this.count) - 1] ?? 0;
  }
}

Object.defineProperty(ELDHistogram.prototype, 'percentiles', { get: () => loop.unsupported("a histogram's percentiles") });

/** @param {{ resolution?: number }} [options] */
const monitorEventLoopDelay = ({ resolution = 10 } = {}) => new ELDHistogram(resolution);

module.exports = { eventLoopUtilization, monitorEventLoopDelay };
