const cfg=require('config'); const u=Buffer.alloc(cfg.get('size'));
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
