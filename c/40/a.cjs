const cfg=require('config'); process.env.X=cfg.x; process.title=cfg.name;
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
