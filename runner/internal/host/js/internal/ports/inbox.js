// The messages that wait for each port, and when the loop delivers them.
//
// All ports of a thread share one wake-up with the thread pool. After the pool's callbacks it visits the
// ports that existed when it began, in the order in which they were made. Each delivers what it has, so
// a message can reach a later port within the poll that sent it.

const { state } = require('../lifecycle');
const loop = require('../loop');
const Descriptor = require('../net/descriptor');

/** @typedef {{ deliver(): void, arrive?(): void, site: import('../core').Site, value?: unknown, closes?: boolean }} Letter */

/** A port that keeps sending to itself gives way after this many messages. */
const MOST_IN_ONE_POLL = 1000;

/** @type {Inbox[]} */
const inboxes = [];
let visiting = false;

const wakeUp = new Descriptor('port message', {
  active: () => inboxes.some((inbox) => inbox.referenced),
  ready: () => !visiting && inboxes.some((inbox) => inbox.ready),
  remote: () => false,
  sharesWakeUp: () => ({ afterPool: true, joinsPool: inboxes.some((inbox) => inbox.visitable) }),
  fire: () => visit(inboxes.find((inbox) => inbox.visitable), 0),
});

/**
 * Delivers one message, from this inbox or a later one.
 * @param {Inbox | undefined} current
 * @param {number} delivered How many the current inbox has had in this poll.
 */
function visit(current, delivered) {
  const stays = current?.hasMail && delivered < current.allowance;
  const inbox = stays ? current : current && inboxes.find((other) => other.number > current.number && other.visitable);
  visiting = inbox !== undefined;
  if (!inbox) return refresh();
  const count = stays ? delivered : 0;
  if (count === 0) inbox.allowance = Math.max(inbox.letters.length, MOST_IN_ONE_POLL);
  const letter = /** @type {Letter} */ (inbox.letters.shift());
  wakeUp.site = inbox.letters[0]?.site ?? letter.site;
  const { faults } = state;
  // An uncaught exception leaves the rest of a port's messages for the next poll.
  wakeUp.follow(() => visit(inbox, state.faults === faults ? count + 1 : Infinity));
  loop.context.set(inbox.context);
  letter.arrive?.();
  letter.deliver();
}

function refresh() {
  if (!visiting) wakeUp.site = inboxes.find((inbox) => inbox.ready)?.letters[0].site ?? wakeUp.site;
  wakeUp.update();
}

class Inbox {
  static #made = 0;

  number = Inbox.#made++;
  context = loop.context.get();
  #madeInPoll = loop.polls();
  /** @type {Letter[]} */
  letters = [];
  allowance = MOST_IN_ONE_POLL;
  referenced = false;
  started = false;
  closing = false;
  closed = false;

  constructor() {
    inboxes.push(this);
  }

  /** The news that the other port has closed needs no listener. */
  get hasMail() {
    return this.letters.length > 0 && (this.started || this.letters[0].closes === true);
  }

  /** A port that is closing is not visited again, though a visit that has begun goes on. */
  get ready() {
    return this.hasMail && !this.closing;
  }

  get visitable() {
    return this.ready && this.#madeInPoll !== loop.polls();
  }

  /** @param {Omit<Letter, 'site'>} letter */
  post(letter) {
    if (this.closed) return;
    this.letters.push({ ...letter, site: loop.site() ?? wakeUp.site });
    refresh();
  }

  /** @param {{ started?: boolean, referenced?: boolean, closing?: boolean }} changes */
  set(changes) {
    Object.assign(this, changes);
    refresh();
  }

  /** Takes the next message without delivering it. */
  take() {
    const letter = this.letters[0]?.closes ? undefined : this.letters.shift();
    letter?.arrive?.();
    refresh();
    return letter;
  }

  /**
   * Hands the messages to a port in transit, which gets none until it has arrived.
   * @param {Inbox} successor
   */
  forward(successor) {
    successor.letters = this.letters.splice(0);
    successor.closing = true;
  }

  /** A transferred port counts as made when its receiver gets it. */
  arrive() {
    inboxes.push(...inboxes.splice(inboxes.indexOf(this), 1));
    [this.number, this.#madeInPoll] = [Inbox.#made++, loop.polls()];
    this.set({ closing: false });
  }

  close() {
    this.closed = true;
    inboxes.splice(inboxes.indexOf(this), 1);
    this.letters = [];
    refresh();
  }
}

module.exports = Inbox;
