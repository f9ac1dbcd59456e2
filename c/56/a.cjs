const s=require('pkg'); s.query().then(()=>{}).tap(()=>{}).asCallback(()=>{});
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
