const cfg=require('config'); new Map(cfg.entries());
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
