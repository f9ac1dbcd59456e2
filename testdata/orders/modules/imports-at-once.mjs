// Of several import() calls made together, the shallower graph runs first.
// orders: 1
for (const name of ['barrel', 'diamond-left', 'awaits-briefly', 'quick-sibling', 'diamond-right', 'quick-sibling']) {
  import(`./lib/${name}.mjs`).then(() => console.log('imported ' + name));
}
setImmediate(() => console.log('immediate'));
