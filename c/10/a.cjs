const cfg=require('config'); const u=new URL(cfg.get('url'));
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
