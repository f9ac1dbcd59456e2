const B=require('base'); function A(){B.call(this)} require('util').inherits(A,B); new A().start();
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
