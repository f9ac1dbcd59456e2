const s=require('pkg'); s.prototype.x=function(){}; Object.setPrototypeOf({},s.prototype);
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
