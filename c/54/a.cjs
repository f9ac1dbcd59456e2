const s=require('pkg'); const t=s.sql`select ${1}`; s.hasOwnProperty('a');
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
