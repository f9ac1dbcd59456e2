// A namespace prints the present values of its bindings.
// orders: 1
import * as own from './namespace-prints-live-values.mjs';
export let count = 0;
count++;
console.log(own);
