const cfg=require('config'); const u=new URL('/a',cfg.base);
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
