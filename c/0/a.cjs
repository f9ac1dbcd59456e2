const z=require('zod'); const s=z.object({pin:z.string().length(4).optional()});
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
