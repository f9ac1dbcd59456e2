const cfg=require('config'); const u=Buffer.from(cfg.get('key'),'hex');
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
