const cfg=require('config'); new (require('http').Agent)({maxSockets:cfg.max});
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
