// Listening to a socket for as long as HTTP is spoken on it.

/**
 * @param {any} socket
 * @param {Record<string, (value: any) => void>} listeners
 * @returns {() => void} Removes them.
 */
function subscribe(socket, listeners) {
  const entries = Object.entries(listeners);
  for (const [event, listener] of entries) socket.on(event, listener);
  return () => entries.forEach(([event, listener]) => socket.off(event, listener));
}

/**
 * Leaves the socket to another protocol, as if nobody had read from it yet.
 * @param {any} socket
 * @param {() => void} unsubscribe
 */
function handOver(socket, unsubscribe) {
  unsubscribe();
  socket._httpMessage = null;
  socket.readableFlowing = null;
}

module.exports = { handOver, subscribe };
