const P=require('bluebird'); new P(r=>r()).then(()=>{});
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
