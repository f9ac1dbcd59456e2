const cfg=require('config'); const u=Buffer.concat([cfg.get('key')]);
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
