const cfg=require('config'); require('net').createServer().listen({port:cfg.port}).unref();
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
