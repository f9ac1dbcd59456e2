const s=require('pkg'); require('events').once(s.a(),'x');
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
