const s=require('pkg'); require('readline').createInterface({input:s.a()});
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
