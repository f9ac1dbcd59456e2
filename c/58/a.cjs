const s=require('pkg'); s.source().filter(x=>x).map(x=>x).subscribe(()=>{});
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
