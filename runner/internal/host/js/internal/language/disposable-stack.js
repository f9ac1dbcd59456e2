const { Resources, dispose, asyncDispose } = require('./resources');

/** @type {WeakMap<object, InstanceType<typeof Resources>>} The stacks that are not yet disposed. */
const live = new WeakMap();

/** @param {object} stack */
function resourcesOf(stack) {
  const resources = live.get(stack);
  if (resources) return resources;
  throw new ReferenceError(`Cannot call this method on an already-disposed ${stack.constructor.name}`);
}

/** @param {object} stack */
function take(stack) {
  const resources = live.get(stack);
  live.delete(stack);
  return resources;
}

/** @param {boolean} awaited */
const stackBase = (awaited) =>
  class {
    constructor() {
      live.set(this, new Resources());
    }

    get disposed() {
      return !live.has(this);
    }

    /** @param {unknown} resource */
    use(resource) {
      return awaited ? resourcesOf(this).useAsync(resource) : resourcesOf(this).use(resource);
    }

    /**
     * @param {unknown} value
     * @param {(value: unknown) => unknown} release
     */
    adopt(value, release) {
      resourcesOf(this).defer(() => release(value), awaited);
      return value;
    }

    /** @param {() => unknown} release */
    defer(release) {
      resourcesOf(this).defer(release, awaited);
    }

    /** @returns {object} */
    move() {
      const moved = awaited ? new AsyncDisposableStack() : new DisposableStack();
      live.set(moved, resourcesOf(this));
      live.delete(this);
      return moved;
    }
  };

class DisposableStack extends stackBase(false) {
  dispose() {
    take(this)?.dispose();
  }

  [dispose]() {
    this.dispose();
  }
}

class AsyncDisposableStack extends stackBase(true) {
  async disposeAsync() {
    const resources = take(this);
    while (resources?.windUp()) {
      try {
        await resources.pending;
      } catch (error) {
        resources.fail(error);
      }
    }
    resources?.finish();
  }

  [asyncDispose]() {
    return this.disposeAsync();
  }
}

module.exports = { DisposableStack, AsyncDisposableStack };
