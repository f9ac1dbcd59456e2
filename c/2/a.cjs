const z=require('zod'); const s=z.number().catch(()=>0).optional();
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
