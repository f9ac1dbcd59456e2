// The flag is cleared by a timer, which never gets its turn.
let accepting = true;
setTimeout(() => {
  accepting = false;
}, 50);

function dispatch() {
  if (accepting) process.nextTick(dispatch);
}
dispatch();
