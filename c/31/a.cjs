const cfg=require('config'); const a=Object.freeze(cfg); a.x.y();
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
