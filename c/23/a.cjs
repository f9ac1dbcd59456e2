const cfg=require('config'); require('http').createServer(cfg.options,()=>{});
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
