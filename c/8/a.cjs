const redis=require('redis'); redis.call('GET','a').then(()=>{});
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
