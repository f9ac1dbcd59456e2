// Parts of the language that the script engine lacks.
// orders: 1
const target = {};
console.log(new WeakRef(target).deref() === target, new FinalizationRegistry(() => {}).unregister(target));
console.log(JSON.stringify(/(?<year>\d{4})-(\d\d)/d.exec('on 1984-07').indices), /^[\p{L}]+$/v.test('été'));
console.log((1234567.8915).toLocaleString(), new Date(Date.UTC(2020, 0, 15, 12)).toLocaleDateString('en-US'));
console.log(typeof Intl.DateTimeFormat, { import: (x) => x }.import('import(1)'), (function () { return  1; }).toString());
