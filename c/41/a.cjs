const cfg=require('config'); cfg.name.toUpperCase(); cfg.toString('hex').slice(1);
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
