const db=require('d1'); const row=db.prepare('select ?').bind(1).first();
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
