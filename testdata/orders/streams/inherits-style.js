// Streams made the util.inherits way, and without new.
// orders: 1
const { Readable, Transform, Writable, Duplex, Stream, PassThrough } = require('stream');
const { inherits } = require('util');
function Counter() { Readable.call(this, { objectMode: true }); this.n = 0; }
inherits(Counter, Readable);
Counter.prototype._read = function () { this.push(this.n < 3 ? ++this.n : null); };
function Double() { Transform.call(this, { objectMode: true }); }
inherits(Double, Transform);
Double.prototype._transform = (n, _, done) => done(null, n * 2);
const double = new Double();
console.log(double instanceof Writable, double instanceof Duplex, double instanceof Stream, new Counter() instanceof Writable);
new Counter().pipe(double).pipe(PassThrough({ objectMode: true })).on('data', console.log).on('end', () => console.log('end'));
