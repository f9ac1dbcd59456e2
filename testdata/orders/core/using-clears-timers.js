// Leaving the block clears the timer, whenever the timers were first loaded.
// orders: 1
setImmediate(() => console.log('immediate'));
{
  using timer = setTimeout(() => console.log('never'), 1);
  using immediate = setImmediate(() => console.log('never'));
}
