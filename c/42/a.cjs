const cfg=require('config'); require('assert')(cfg.x); 
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
