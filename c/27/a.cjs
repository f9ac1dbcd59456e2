const cfg=require('config'); require('url').parse(cfg.url);
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
