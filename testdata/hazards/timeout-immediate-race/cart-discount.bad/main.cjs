const { setImmediate: soon, setTimeout: later } = require('node:timers');
const shop = require('./cart.cjs');

later(shop.applyCoupon, 1); // want timeout-immediate-race
soon(shop.addTax);

process.on('exit', () => console.log(`to pay: ${shop.cart.total}`));
