const s=require('pkg'); Object.defineProperty(s.prototype,'x',{get(){return 1}}); 
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
