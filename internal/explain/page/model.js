// The report, and what the queues hold at each point of an order.
/* exported data, LANES, lanesUsed, stateAt, part, element, reveal */
'use strict';

/**
 * @typedef {object} Task
 * @property {string} file
 * @property {number} line
 * @property {number} column
 * @property {string} queue
 * @property {string} api
 * @property {number} parent The index of the step that scheduled it.
 * @property {number} [dueMs]
 */

/**
 * @typedef {Task & {
 *   index: number, turn: number, phase: string, timeMs: number, stdout: string[] | null, repeat?: number, reasons?: string[]
 * }} Step
 */

/**
 * @typedef {object} Order
 * @property {string} delay
 * @property {string[] | null} summary
 * @property {string} schedule
 * @property {string} end
 * @property {string} ending
 * @property {string} waitingTitle
 * @property {string[] | null} stderr
 * @property {Step[]} steps
 * @property {Task[] | null} waiting
 */

/** @typedef {{ file: string, orders: Order[], sources: Record<string, { name: string, text: string }> }} Data */

/** @typedef {{ task: Task, lane: string, state: 'running' | 'added' | 'queued' }} Entry */

/** @type {Data} */
const data = JSON.parse(part('data').textContent ?? '');

const LANES = [
  { id: 'tick', name: 'nextTick', hint: 'after each callback', always: true },
  { id: 'microtask', name: 'Microtasks', hint: 'after the ticks', always: true },
  { id: 'unsettled', name: 'Promises', hint: 'not settled yet', always: false },
  { id: 'timer', name: 'Timers', hint: 'timers phase', always: true },
  { id: 'pending', name: 'Pending', hint: 'pending phase', always: false },
  { id: 'io', name: 'I/O', hint: 'poll phase', always: true },
  { id: 'immediate', name: 'Immediates', hint: 'check phase', always: true },
  { id: 'close', name: 'Closing', hint: 'close phase', always: false },
];

/** @param {Task} task */
const isJob = (task) => task.queue === 'tick' || task.queue === 'microtask';

/** @param {Order} order */
function lanesUsed(order) {
  const used = new Set([...order.steps, ...(order.waiting ?? [])].map((task) => task.queue));
  let latestCallback = -1;
  for (const step of order.steps) {
    if (!isJob(step)) latestCallback = step.index;
    else if (step.queue === 'microtask' && step.parent < latestCallback) used.add('unsettled');
  }
  return used;
}

/**
 * What has been scheduled and has not finished, once the step at a position has run. The position
 * after the last step is the end.
 * @param {Order} order
 * @param {number} position
 * @returns {Entry[]}
 */
function stateAt(order, position) {
  const current = order.steps.at(position);
  const now = current?.index ?? Infinity;
  const before = position > 0 ? order.steps[position - 1].index : -Infinity;
  /** @type {Entry[]} */
  const entries = current ? [{ task: current, lane: current.queue, state: 'running' }] : [];
  /** @type {(task: Task, lane: string) => void} */
  const add = (task, lane) => {
    if (task.parent <= now) entries.push({ task, lane, state: current && task.parent > before ? 'added' : 'queued' });
  };
  // A reaction that does not run before the next callback of the loop is still waiting for its promise.
  let draining = true;
  for (const step of order.steps.slice(position + 1)) {
    draining &&= isJob(step);
    add(step, step.queue === 'microtask' && !draining ? 'unsettled' : step.queue);
  }
  for (const task of order.waiting ?? []) add(task, LANES.some((lane) => lane.id === task.queue) ? task.queue : 'io');
  return entries;
}

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Every piece of the program's text reaches the page through here, as a text node.
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  for (const child of children) made.append(child);
  return made;
}

/**
 * Scrolls an item into its list's view without moving the page, as scrollIntoView would.
 * @param {HTMLElement} list
 * @param {Element | null | undefined} item
 */
function reveal(list, item) {
  if (!item) return;
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) list.scrollTop += inner.top - outer.top - outer.height / 2;
}
