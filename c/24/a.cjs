const cfg=require('config'); require('http').createServer().setTimeout(cfg.ms);
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
