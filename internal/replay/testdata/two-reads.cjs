const fs = require('node:fs');

let last;
let left = 2;
function done(name) {
  last = name;
  if (--left === 0) console.log(last);
}
fs.readFile(__filename, () => done('first'));
fs.readFile(__filename, () => done('second'));
