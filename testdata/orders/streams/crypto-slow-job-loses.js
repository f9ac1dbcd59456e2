// A long derivation leaves the loop free for a timer.
// orders: 1 (looks racy)
const { pbkdf2 } = require('node:crypto');
pbkdf2('pw', 'salt', 300000, 32, 'sha256', () => console.log('derived'));
setTimeout(() => console.log('timer'), 5);
