const s=require('pkg'); s.query().then(()=>{}).catch(()=>{}).finally(()=>{});
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
