// The rejection of the entry takes a few microtasks to become fatal.
// orders: 1
(async () => { for (let n = 1; n < 20; n++) { await null; console.log('microtask ' + n); } })();
throw new Error('boom');
