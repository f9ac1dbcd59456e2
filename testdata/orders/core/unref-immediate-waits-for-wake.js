// An unref'd immediate does not stop the loop from sleeping, except that the first poll never sleeps.
// orders: 1
function watch(name, then) {
  const started = Date.now();
  setTimeout(then, 700);
  setImmediate(() => console.log(name, Date.now() - started > 600 ? 'after the sleep' : 'at once')).unref();
}
watch('first', () => watch('second', () => {}));
