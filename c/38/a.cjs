const cfg=require('config'); console.log(cfg, `${cfg.a}`, JSON.stringify(cfg));
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
