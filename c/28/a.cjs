const cfg=require('config'); require('url').pathToFileURL(cfg.file);
require('http').createServer((req,res)=>res.end(require('fs').readFileSync(__filename))).listen(8080);
