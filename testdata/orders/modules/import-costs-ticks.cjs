// import() takes a fixed number of microtasks, more for each level of imports under the module.
// orders: 1
const specifiers = ['node:os', './lib/plain-value.mjs', './lib/diamond-left.mjs', './lib/diamond-right.mjs', './lib/barrel.mjs',
  './lib/legacy.cjs', './lib/plain-value.mjs', './lib/awaits-briefly.mjs', './lib/throws.mjs', './lib/throws.mjs', './lib/absent.mjs'];
async function main() {
  for (const specifier of specifiers) {
    let ticks = 0;
    const count = async () => { while (ticks < 40) { await null; ticks++; } };
    const counted = count();
    await import(specifier).then(() => console.log(specifier, ticks), (error) => console.log(error.code ?? error.message, ticks));
    await counted;
  }
}
main();
