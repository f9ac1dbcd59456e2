const cfg=require('config'); require('net').createServer().listen(cfg.port,cfg.host).unref();
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
