const log=require('pino')(); const info=log.info.bind(log); info('x');
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
