// A thenable's then sees the store of the code that resolved a promise with it.
// orders: 1
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const thenable = (name, next) => ({
  then(done) {
    console.log(name, storage.getStore());
    storage.run('inner', () => done(next));
  },
});
storage.run('a', () => Promise.resolve(thenable('resolved', thenable('nested'))));
storage.run('b', () => Promise.resolve().then(() => thenable('returned')));
Promise.resolve(thenable('outside'));
storage.run('c', async () => await thenable('awaited'));
