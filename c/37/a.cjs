const cfg=require('config'); const [a,b,c]=cfg.parts(); c.trim();
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
