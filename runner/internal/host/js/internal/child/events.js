// When a parent hears of its child's output, of the end of it, and of the exit.
//
// These reach the parent by separate ways, so any of them can be first: under load 'exit' comes
// before output that the child wrote earlier. Only the orders that the program can tell apart are
// offered to the search, which is what keeps a few children at once affordable.

const loop = require('../loop');
const { heard } = require('../net/audience');

/** @typedef {import('../net/connection')} Connection */
/** @typedef {{ connection: Connection, emitter: any, isChannel: boolean }} Pipe */
/** @typedef {{ heard: boolean, run(): void }} News */

/** A timer further off than this cannot come between two polls that follow each other. */
const SOON_MS = 10;

/** @param {Pipe} pipe */
const hasData = ({ connection }) => connection.reading && Number(connection.end?.unread()) > 0;

/** @param {Pipe} pipe */
function isHeard(pipe) {
  if (pipe.isChannel) return hasData(pipe) || heard(pipe.emitter, 'disconnect');
  if (pipe.connection.busy()) return true;
  return hasData(pipe) ? heard(pipe.emitter, 'data', 'readable') : heard(pipe.emitter, 'end', 'close', 'readable');
}

class ChildEvents {
  /** @type {Pipe[]} */
  #pipes = [];
  /** @type {(() => void) | undefined} Reports an exit that the parent has not heard of yet. */
  #exit;
  #scheduled = false;
  /** Whether a message was read after the exit, which leaves the channel's end for a later read. */
  #channelLags = false;
  #endsRead = false;
  #child;
  #descriptor;

  /**
   * @param {any} child
   * @param {import('../net/descriptor')} descriptor The child's own.
   */
  constructor(child, descriptor) {
    this.#child = child;
    this.#descriptor = descriptor;
  }

  /**
   * @param {Connection} connection
   * @param {any} emitter Where the program listens to it.
   */
  watch(connection, emitter) {
    this.#pipes.push({ connection, emitter, isChannel: emitter === this.#child });
    connection.descriptor.onReady = () => this.#wake();
  }

  /** @param {() => void} report */
  exited(report) {
    this.#exit = report;
    this.#wake();
  }

  #wake() {
    if (!this.#scheduled) this.#schedule({ late: true });
  }

  /** @param {{ late?: boolean, turns?: number }} timing */
  #schedule(timing) {
    this.#scheduled = true;
    this.#descriptor.schedule({ ...timing, lane: this }, () => this.#next());
  }

  #next() {
    const candidates = this.#candidates();
    const news = candidates[candidates.length > 1 ? loop.choose(candidates.length, "which of the child's events comes first") : 0];
    try {
      news?.run();
    } finally {
      this.#scheduled = false;
      if (news && this.#candidates().length > 0) this.#schedule(this.#timingAfter(news));
    }
  }

  /** @returns {News[]} */
  #candidates() {
    const ready = this.#pipes.filter(({ connection }) => connection.ready());
    const unheard = ready.filter((pipe) => !isHeard(pipe));
    const unheardData = unheard.find(hasData);
    if (unheardData) return [{ heard: false, run: () => this.#read(unheardData) }];
    /** @type {News[]} */
    const news = ready.filter(isHeard).map((pipe) => ({ heard: true, run: () => this.#read(pipe) }));
    const exitHeard = heard(this.#child, 'exit');
    const last = news.length === 0;
    // Unheard ends go together. They still decide whether 'close' comes with the exit or in the close phase.
    if (unheard.length > 0 && last) news.push({ heard: false, run: () => this.#readEnds(unheard) });
    const behindChannel = ready.some((pipe) => pipe.isChannel && isHeard(pipe) && (hasData(pipe) || !this.#channelLags));
    if (this.#exit && (last || exitHeard) && !behindChannel) news.push({ heard: exitHeard, run: () => this.#reportExit() });
    return news;
  }

  /** @param {Pipe} pipe */
  #read(pipe) {
    if (pipe.isChannel) this.#channelLags = this.#exit !== undefined;
    pipe.connection.fire();
  }

  /** @param {Pipe[]} pipes */
  #readEnds(pipes) {
    for (const { connection } of pipes) connection.fire();
    this.#endsRead = true;
  }

  #reportExit() {
    const report = this.#exit;
    this.#exit = undefined;
    report?.();
  }

  /**
   * The next event can come in this poll or in a later one, which shows only if something can run in between.
   * @param {News} news
   */
  #timingAfter(news) {
    if (!news.heard) return { turns: this.#endsRead ? 1 : 0 };
    const shows = this.#pipes.some(({ emitter, isChannel }) => !isChannel && heard(emitter, 'close'))
      || loop.waiting().some(({ queue, dueMs }) => queue === 'immediate' || (queue === 'timer' && dueMs <= SOON_MS));
    return shows && loop.choose(2, "whether the child's next event is in the same poll") === 0 ? { turns: 0 } : { late: true };
  }
}

module.exports = ChildEvents;
