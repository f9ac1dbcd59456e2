const cfg=require('config'); Object.fromEntries(cfg.entries());
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
