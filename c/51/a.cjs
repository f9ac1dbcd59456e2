const s=require('pkg'); Object.defineProperty(s,'x',{value:1}); s.x;
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
