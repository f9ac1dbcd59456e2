const cfg=require('config'); require('events').defaultMaxListeners=cfg.max;
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
