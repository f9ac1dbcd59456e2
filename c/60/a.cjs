const y=require('yargs'); y.option('a').catch(()=>{}).parse();
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
