const { AsyncResource } = require('../../node/async_hooks');
const EventEmitter = require('../../node/events');
const { validateString } = require('../validate');

/** An emitter whose listeners run in the context in which it was made. */
class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  /** @param {any} [options] The options, or the name alone. */
  constructor(options) {
    const settings = typeof options === 'string' ? { name: options } : options;
    if (new.target === EventEmitterAsyncResource) validateString(settings?.name, 'options.name');
    super(settings);
    this.#resource = Object.assign(new AsyncResource(settings?.name || new.target.name, settings), {
      eventEmitter: this,
    });
  }

  /** @type {(name: string | symbol, ...args: unknown[]) => boolean} */
  emit(name, ...args) {
    return this.#resource.runInAsyncScope(super.emit, this, name, ...args);
  }

  emitDestroy() {
    this.#resource.emitDestroy();
  }

  get asyncId() {
    return this.#resource.asyncId();
  }

  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }

  get asyncResource() {
    return this.#resource;
  }
}

module.exports = EventEmitterAsyncResource;
