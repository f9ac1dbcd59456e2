const fs = require('fs');
setTimeout(() => console.log('timeout'), 3);
setImmediate(() => console.log('immediate'));
for (let i = 0; i < 20000; i++) fs.existsSync('none');
