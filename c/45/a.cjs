const p=require('util').promisify(require('pkg').get); p('a');
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
