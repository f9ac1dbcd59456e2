const B=require('base'); class A extends B{constructor(){super();this.x=1;this.on('a',()=>{})}}; new A().start();
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
