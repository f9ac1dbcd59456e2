const cfg=require('config'); const u=new RegExp(cfg.pattern);
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
