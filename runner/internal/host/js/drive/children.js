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
  if (child.stdout) watchOutput(child, child.stdout, { Subject });
  if (child.stderr) watchOutput(child, child.stderr, { Subject, Name: 'stderr' });
  if (child.send) return;
  Object.defineProperty(child, 'send', {
    configurable: true,
    get: () => log('noChannel', { Subject }),
    set(value) {
      Object.defineProperty(child, 'send', { value, writable: true, configurable: true, enumerable: true });
    },
  });
}

/** @type {(child: any, stream: any, details: import('./log').Details) => void} */
function watchOutput(child, stream, details) {
  historyOf(stream).onEmit = (name) => {
    if (name !== 'data') return;
    log('childOutput', details);
    const isUnread = stream.listenerCount('data') + stream.listenerCount('readable') === 0;
    if (isUnread && stream.readableFlowing && historyOf(child).fired.has('exit'))
      log('outputDropped', { Subject: idOf(stream) });
  };
}

module.exports = { watchChild };
