// The Go half of the event loop: package loop. Modules reach it through loop.js and the timers.

/**
 * @typedef {{ file: string, line: number, column: number }} Site
 * @typedef {{ readonly __task: unique symbol }} Handle A task, which only Go can look into.
 */

/**
 * @typedef {object} Operation
 * @property {string} api
 * @property {number} [turns] How many polls must begin first. With 0 it is the next callback of the running poll.
 * @property {number} [after] The least time that it takes, in ms.
 * @property {boolean} [ref]
 * @property {object} [lane] Operations of one lane complete in order.
 * @property {number} [rank] Orders a lane's operations that are ready in one poll, in place of their age.
 * @property {boolean} [pool] It takes a thread of the pool, and can be late.
 * @property {boolean} [late] It can be late. Otherwise it arrives in the first poll that it may.
 * @property {boolean} [afterPool] It shares the pool's wake-up: no work of the pool follows it within a poll.
 * @property {boolean} [joinsPool] If a callback from the pool starts it, it comes in that same poll.
 * @property {Site} [site] In place of the program's innermost frame.
 * @property {unknown} [detail] For `waiting`.
 */

/**
 * @typedef {object} Task
 * @property {number} id
 * @property {string} api
 * @property {string} queue
 * @property {Site} site
 * @property {boolean} ref
 * @property {boolean} hold
 * @property {number} delayMs
 * @property {number} dueMs
 * @property {any} detail
 */

/**
 * @typedef {object} Step
 * @property {number} step Counts every callback.
 * @property {number} task Counts the callbacks from the loop's phases.
 * @property {number} turn
 * @property {string} phase
 * @property {string} queue
 */

/**
 * @typedef {object} Child
 * @property {number} pid
 * @property {(name: string) => void} signal
 * @property {(ms: number) => void} wait Blocks until the child has ended or the time has passed.
 */

/**
 * @typedef {object} Core
 * @property {(callback: () => unknown) => void} tick
 * @property {(api: string) => void} nameNextReaction
 * @property {(api: string, callback: () => unknown) => Handle} immediate
 * @property {(api: string, callback: () => unknown) => void} pending
 * @property {(api: string, callback: () => unknown) => void} closing
 * @property {(api: string, callback: () => unknown) => void} idle
 * @property {(api: string, callback: () => unknown) => Handle} timer Makes a timer, and does not start it.
 * @property {(timer: Handle, ms: number, fromBeat?: boolean) => void} arm
 * @property {() => void} startBeat Notes the time from which the running interval will count.
 * @property {(operation: Operation, callback: () => unknown) => Handle} io
 * @property {(api: string, detail: unknown) => Handle} hold
 * @property {(task: Handle) => void} cancel
 * @property {(task: Handle, ref: boolean) => void} setRef
 * @property {() => number} polls Gives equal numbers exactly when no poll has begun between two calls.
 * @property {(count: number, ...reasons: string[]) => number} choose Takes one reason for all answers, or one for each.
 * @property {() => number} now
 * @property {() => number} peek
 * @property {() => { idle: number, active: number }} load How the time since the main script ended was spent, in ms.
 * @property {(ms: number) => void} block
 * @property {() => never} hang Ends the execution as blocked for ever.
 * @property {() => any} getContext
 * @property {(context: unknown) => void} setContext
 * @property {() => Site} site
 * @property {() => Step} current
 * @property {() => number} step That of `current`, at less cost.
 * @property {() => Task[]} waiting
 * @property {() => number} maxStall The stall limit of the search, in ms.
 * @property {() => number} version
 * @property {() => number} pid
 * @property {(field: string) => any} launch
 * @property {(fd: number, text: string) => void} write
 * @property {(launch: string, ms: number, output: unknown, exit: (code: number, signal: string, ranOut: boolean) => void) => Child} spawn
 * @property {(code: number, signal: string) => never} terminate
 * @property {(pid: number, signal: string) => boolean} kill Says whether the process exists. The signal may be empty.
 * @property {(message: string) => never} fail
 * @property {() => never} stop
 */

/** @type {Core} */
module.exports = native('loop');
