const cfg=require('config'); process.stdout.write(cfg.banner());
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
