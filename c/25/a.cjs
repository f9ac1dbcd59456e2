const cfg=require('config'); AbortSignal.timeout(cfg.ms);
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
