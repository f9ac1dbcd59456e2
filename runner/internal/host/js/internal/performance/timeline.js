// Marks, measures and their observers, in virtual time.

const defineView = require('../inspect/view');
const loop = require('../loop');
const { validateFunction } = require('../validate');

class PerformanceEntry {
  #fields;

  /** @param {{ name: string, entryType: string, startTime: number, duration: number, detail: unknown }} fields */
  constructor(fields) {
    this.#fields = fields;
  }

  get name() {
    return this.#fields.name;
  }
  get entryType() {
    return this.#fields.entryType;
  }
  get startTime() {
    return this.#fields.startTime;
  }
  get duration() {
    return this.#fields.duration;
  }
  get detail() {
    return this.#fields.detail;
  }

  toJSON() {
    return { ...this.#fields };
  }
}

class PerformanceMark extends PerformanceEntry {
  /**
   * @param {string} name
   * @param {{ startTime?: number, detail?: unknown }} [options]
   */
  constructor(name, { startTime = loop.now(), detail = null } = {}) {
    super({ name: `${name}`, entryType: 'mark', startTime, duration: 0, detail });
  }
}

class PerformanceMeasure extends PerformanceEntry {}

defineView(PerformanceEntry, (entry) => entry.toJSON());

class PerformanceObserverEntryList {
  /** @param {PerformanceEntry[]} entries */
  constructor(entries) {
    this.entries = entries;
  }

  getEntries() {
    return this.entries.toSorted((a, b) => a.startTime - b.startTime);
  }

  /** @type {(name: string, type?: string) => PerformanceEntry[]} */
  getEntriesByName(name, type) {
    return this.getEntries().filter((entry) => entry.name === name && (type === undefined || entry.entryType === type));
  }

  /** @param {string} type */
  getEntriesByType(type) {
    return this.getEntries().filter((entry) => entry.entryType === type);
  }
}

const recorded = new PerformanceObserverEntryList([]);

/** @type {Set<(entry: PerformanceEntry) => void>} */
const watchers = new Set();
/** @type {Set<() => void>} The observers that have news. One immediate serves them all. */
const due = new Set();
let scheduled = false;

function deliver() {
  scheduled = false;
  const batch = Array.from(due);
  due.clear();
  for (const notify of batch) notify();
}

class PerformanceObserver {
  static supportedEntryTypes = ['mark', 'measure'];

  /** @type {Set<string>} */
  #types = new Set();
  /** @type {PerformanceEntry[]} */
  #unread = [];
  #notify;

  #watch = (/** @type {PerformanceEntry} */ entry) => {
    if (!this.#types.has(entry.entryType)) return;
    this.#unread.push(entry);
    due.add(this.#notify);
    if (!scheduled) require('../../node/timers').setImmediate(deliver);
    scheduled = true;
  };

  /** @param {(list: PerformanceObserverEntryList, observer: PerformanceObserver) => void} callback */
  constructor(callback) {
    validateFunction(callback, 'callback');
    this.#notify = () => callback.call(this, new PerformanceObserverEntryList(this.takeRecords()), this);
  }

  /** @param {{ type: string, entryTypes?: string[], buffered?: boolean }} options */
  observe({ type, entryTypes, buffered }) {
    this.#types = entryTypes ? new Set(entryTypes) : this.#types.add(type);
    for (const wanted of this.#types) {
      if (!PerformanceObserver.supportedEntryTypes.includes(wanted)) {
        loop.unsupported(`PerformanceObserver for '${wanted}' entries`);
      }
    }
    watchers.add(this.#watch);
    if (buffered) recorded.getEntriesByType(type).forEach(this.#watch);
  }

  disconnect() {
    watchers.delete(this.#watch);
    due.delete(this.#notify);
    this.#types.clear();
    this.#unread = [];
  }

  takeRecords() {
    return this.#unread.splice(0);
  }
}

/** @param {PerformanceEntry} entry */
function record(entry) {
  recorded.entries.push(entry);
  for (const watch of watchers) watch(entry);
  return entry;
}

/** @type {(name: string, options?: object) => PerformanceEntry} */
const mark = (name, options) => record(new PerformanceMark(name, options));

/** @param {string | number | undefined} point A mark's name, or a time. */
function timeOf(point) {
  if (typeof point !== 'string') return point;
  const found = recorded.getEntriesByName(point, 'mark').at(-1);
  if (!found) {
    throw new (require('../../globals/DOMException'))(
      `The "${point}" performance mark has not been set`,
      'SyntaxError',
    );
  }
  return found.startTime;
}

/** @type {(name: string, from?: string | { start?: string | number, end?: string | number, duration?: number, detail?: unknown }, to?: string) => PerformanceEntry} */
function measure(name, from, to) {
  const { start, end = to, duration, detail = null } = typeof from === 'object' ? from : { start: from };
  const given = timeOf(start);
  const endTime = timeOf(end) ?? (given !== undefined && duration !== undefined ? given + duration : loop.now());
  const startTime = given ?? (duration === undefined ? 0 : endTime - duration);
  return record(
    new PerformanceMeasure({ name, entryType: 'measure', startTime, duration: endTime - startTime, detail }),
  );
}

/** @type {(name: string | undefined, type: string) => void} */
function clear(name, type) {
  recorded.entries = recorded.entries.filter(
    (entry) => entry.entryType !== type || (name !== undefined && entry.name !== name),
  );
}

module.exports = {
  classes: { PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceObserver, PerformanceObserverEntryList },
  clear,
  mark,
  measure,
  recorded,
};
