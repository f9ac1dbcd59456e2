// Logs what becomes of child processes.

const loop = require('../internal/loop');
const { historyOf } = require('./emitters');
const { log, idOf } = require('./log');

/** @type {(child: any, start: { options?: { detached?: boolean } }) => void} */
function watchChild(child, { options }) {
  const Subject = idOf(child);
  log('spawned', { Subject, Name: options?.detached ? 'detached' : '', Place: loop.site() });
  Object.assign(historyOf(child), {
    followed: true,
    onEmit: (/** @type {unknown} */ name) => name === 'exit' && log('childEnded', { Subject }),
  });
  if (child.stdout)
    historyOf(child.stdout).onEmit = (/** @type {unknown} */ name) =>
      name === 'data' && log('childOutput', { Subject });
  if (child.stderr)
    historyOf(child.stderr).onEmit = (/** @type {unknown} */ name) =>
      name === 'data' && log('childOutput', { Subject, Name: 'stderr' });
  if (child.send) return;
  Object.defineProperty(child, 'send', {
    configurable: true,
    get: () => log('noChannel', { Subject }),
    set(value) {
      Object.defineProperty(child, 'send', { value, writable: true, configurable: true, enumerable: true });
    },
  });
}

module.exports = { watchChild };
