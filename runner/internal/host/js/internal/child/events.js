// When a parent hears of its child's output, of the end of it, and of the exit.
//
// These reach the parent by separate ways. A poll handles signals last, so a lone child's output comes
// before its 'exit'. But one child's signal reaps every child that has ended, so among several 'exit'
// can come first. Only the orders that the program can tell apart are offered to the search, which is
// what keeps a few children at once affordable.

const hooks = require('../hooks');
const loop = require('../loop');
const { heard } = require('../net/audience');

/** @typedef {import('../net/connection')} Connection */
/** @typedef {import('../net/descriptor')} Descriptor */
/** @typedef {{ connection: Connection, emitter: any, isChannel: boolean }} Pipe */
/** @typedef {{ what: string, descriptor: Descriptor, heard: boolean, run(): void }} News */

/** A timer further off than this cannot come between two polls that follow each other. */
const SOON_MS = 10;

let unreaped = 0;
/** Whether there have been two children at once. A confirmation run may assume so. */
let crowded = false;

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
   * @param {Descriptor} descriptor The child's own.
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

  /** A blocking child's signal reaches the loop's own watcher too. */
  static ranBlocking() {
    crowded ||= unreaped > 0;
  }

  started() {
    if (++unreaped > 1) crowded = true;
  }

  /** @param {() => void} report */
  exited(report) {
    this.#exit = report;
    this.#wake();
  }

  #wake() {
    if (!this.#scheduled) this.#schedule({ late: true });
  }

  /**
   * @param {{ late?: boolean, turns?: number }} timing
   * @param {() => boolean} [goOn] Asked when the time has come; if it declines, the news waits for a later poll.
   */
  #schedule(timing, goOn = () => true) {
    const [likely] = this.#candidates();
    this.#scheduled = likely !== undefined;
    likely?.descriptor.schedule({ ...timing, lane: this }, () => (goOn() ? this.#pick(likely.descriptor) : this.#schedule({ late: true })));
  }

  /** @param {Descriptor} named The one whose name the running step has. */
  #pick(named) {
    const all = this.#candidates();
    const news = all[all.length > 1 ? loop.choose(all.length, ...all.map(({ what }) => `${what} was reported first`)) : 0];
    if (!news) this.#scheduled = false;
    else if (news.descriptor === named) this.#report(news);
    else news.descriptor.follow(() => this.#report(news));
  }

  /** @param {News} news */
  #report(news) {
    try {
      news.run();
    } finally {
      if (news.heard) this.#schedule({ turns: 0 }, () => this.#inSamePoll());
      else this.#schedule({ turns: this.#endsRead && heard(this.#child, 'close') ? 1 : 0 });
    }
  }

  /** @returns {News[]} */
  #candidates() {
    const ready = this.#pipes.filter(({ connection }) => connection.ready());
    const unheard = ready.filter((pipe) => !isHeard(pipe));
    const unheardData = unheard.find(hasData);
    if (unheardData) return [this.#pipeNews(unheardData)];
    const news = ready.filter(isHeard).map((pipe) => this.#pipeNews(pipe));
    const last = news.length === 0;
    if (last && unheard.length > 0) news.push(this.#endsNews(unheard));
    // Unheard ends still decide whether 'close' comes with the exit or in the close phase.
    const endsMatter = heard(this.#child, 'close') && unheard.some(({ isChannel }) => !isChannel);
    const exitFits = last ? unheard.length === 0 || endsMatter : heard(this.#child, 'exit');
    const behindChannel = ready.some((pipe) => pipe.isChannel && isHeard(pipe) && (hasData(pipe) || !this.#channelLags));
    const behindOutput = !crowded && !hooks.note && ready.some(hasData);
    if (this.#exit && exitFits && !behindChannel && !behindOutput) news.push(this.#exitNews(this.#exit));
    return news;
  }

  /** @type {(pipe: Pipe) => News} */
  #pipeNews(pipe) {
    const { descriptor } = pipe.connection;
    const run = () => {
      if (pipe.isChannel) this.#channelLags = this.#exit !== undefined;
      pipe.connection.fire();
    };
    return { what: `${hasData(pipe) ? 'data on' : 'the end of'} the ${descriptor.api.replace('child ', "child's ")}`, descriptor, heard: isHeard(pipe), run };
  }

  /** @type {(pipes: Pipe[]) => News} */
  #endsNews(pipes) {
    const run = () => {
      this.#endsRead = true;
      for (const { connection } of pipes) connection.fire();
    };
    return { what: "the closing of the child's pipes", descriptor: pipes[0].connection.descriptor, heard: false, run };
  }

  /** @type {(report: () => void) => News} */
  #exitNews(report) {
    const run = () => {
      this.#exit = undefined;
      unreaped--;
      if (!crowded && this.#pipes.some(hasData)) hooks.note?.('reapedEarly', this.#child);
      report();
    };
    return { what: "the child's exit", descriptor: this.#descriptor, heard: heard(this.#child, 'exit'), run };
  }

  /** The next event can come in this poll or in a later one, which shows only if something can run in between. */
  #inSamePoll() {
    const shows = this.#pipes.some(({ emitter, isChannel }) => !isChannel && heard(emitter, 'close'))
      || loop.waiting().some(({ queue, dueMs }) => queue === 'immediate' || (queue === 'timer' && dueMs <= loop.peek() + SOON_MS));
    return shows && loop.choose(2, "the child's next event was in the same poll", "the child's next event came in a later poll") === 0;
  }
}

module.exports = ChildEvents;
