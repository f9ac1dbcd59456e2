const { Event } = require('../events/event');

class MessageEvent extends Event {
  /**
   * @param {string} type
   * @param {Record<string, any>} [init]
   */
  constructor(type, init = {}) {
    super(type, init);
    this.data = 'data' in init ? init.data : null;
    this.origin = init.origin ?? '';
    this.lastEventId = init.lastEventId ?? '';
    this.source = init.source ?? null;
    this.ports = init.ports ?? [];
  }
}

module.exports = MessageEvent;
