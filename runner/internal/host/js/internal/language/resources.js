// Explicit resource management: what `using` and the disposable stacks share. Loading this module
// installs Symbol.dispose and Symbol.asyncDispose.

const dispose = Symbol.for('nodejs.dispose');
const asyncDispose = Symbol.for('nodejs.asyncDispose');
Object.defineProperties(Symbol, { dispose: { value: dispose }, asyncDispose: { value: asyncDispose } });

/** The resources of one scope. The code that calls these methods is shown at disposeAtEnd in package rewrite. */
class Resources {
  /** @type {{ release?: () => unknown, awaited: boolean }[]} */
  held = [];
  /** @type {{ error: unknown } | undefined} */
  failure;
  /** @type {unknown} */
  pending;
  /** An `await using` of null still costs one await, unless a real resource has cost one. */
  owesAwait = false;
  hasAwaited = false;

  /** @param {any} resource */
  use(resource) {
    if (resource != null) this.defer(releaser(resource, resource[dispose], 'Symbol.dispose'), false);
    return resource;
  }

  /** @param {any} resource */
  useAsync(resource) {
    const method = resource?.[asyncDispose];
    if (resource == null) {
      this.held.push({ awaited: true });
    } else if (method != null) {
      this.defer(releaser(resource, method, 'Symbol.asyncDispose'), true);
    } else {
      const release = releaser(resource, resource[dispose], 'Symbol.dispose');
      this.defer(async () => void release(), true);
    }
    return resource;
  }

  /**
   * @param {() => unknown} release
   * @param {boolean} awaited
   */
  defer(release, awaited) {
    this.held.push({ release, awaited });
  }

  /** @param {unknown} error */
  fail(error) {
    const SuppressedError = require('../../globals/SuppressedError');
    this.failure = { error: this.failure ? new SuppressedError(error, this.failure.error, 'An error was suppressed during disposal') : error };
  }

  /** Releases resources, newest first, until something has to be awaited. That is then in `pending`. */
  windUp() {
    for (let next; (next = this.held.at(-1)); ) {
      if (!next.awaited && this.payAwait()) return true;
      this.held.pop();
      this.owesAwait ||= !next.release;
      try {
        this.pending = next.release?.();
        if (next.awaited && next.release) return (this.hasAwaited = true);
      } catch (error) {
        this.fail(error);
      }
    }
    return this.payAwait();
  }

  payAwait() {
    const owed = this.owesAwait && !this.hasAwaited;
    this.owesAwait = false;
    this.pending = undefined;
    return owed;
  }

  woundUp() {
    this.pending = undefined;
  }

  finish() {
    if (this.failure) throw this.failure.error;
  }

  dispose() {
    this.windUp();
    this.finish();
  }
}

/**
 * @param {unknown} resource
 * @param {unknown} method
 * @param {string} name
 */
function releaser(resource, method, name) {
  if (Object(resource) !== resource) throw new TypeError('An object is expected with `using` declarations');
  if (typeof method !== 'function') throw new TypeError(`Symbol(${name}) is not a function`);
  return () => method.call(resource);
}

module.exports = { Resources, dispose, asyncDispose };
