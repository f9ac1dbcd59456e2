const cfg=require('config'); const a=Object.assign({},cfg); a.db.host;
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
