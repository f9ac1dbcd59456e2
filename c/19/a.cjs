const cfg=require('config'); new (require('events'))().setMaxListeners(cfg.max);
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
