const _=require('lodash'); const n=_.chain([1]).map(x=>x).filter(x=>x).value();
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
