const s=require('pkg'); require('stream').Readable.from(['a']).pipe(s.b());
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
