// An unref'd immediate runs only if something else keeps the loop turning.
// orders: 1
setImmediate(() => console.log('unref with company')).unref();
setImmediate(() => {
  console.log('kept');
  setImmediate(() => console.log('never')).unref();
});
