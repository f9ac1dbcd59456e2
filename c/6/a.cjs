const pulumi=require('pulumi'); const o=pulumi.output(1).apply(x=>x).apply(x=>x);
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
