const s=require('pkg'); s.find(x=>x).exec(); 
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
