const cfg=require('config'); new Date(cfg.when).toISOString();
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
