const p=require('util').deprecate(require('pkg').get,'x'); 
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
