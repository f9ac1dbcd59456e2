const cfg=require('config'); const a=new Array(cfg.list().length).fill(0);
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
