const patch=require('patch'); patch.apply('a','b');
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
