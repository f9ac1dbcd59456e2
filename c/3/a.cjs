const {Container}=require('inversify'); const c=new Container(); c.bind('Db').to(class{}).inSingletonScope();
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
