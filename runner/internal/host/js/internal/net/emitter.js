// The root of the servers and agents, which programs may also subclass with `Server.call(this)`.

const EventEmitter = require('../../node/events');
const { takeLent } = require('../stream/callable');

class Emitter extends EventEmitter {
  constructor() {
    const lent = takeLent();
    if (lent) {
      Reflect.apply(EventEmitter, lent, []);
      return /** @type {this} */ (lent);
    }
    super();
  }
}

module.exports = Emitter;
