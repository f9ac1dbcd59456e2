const cfg=require('config'); const u=JSON.parse(cfg.get('json'));
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
