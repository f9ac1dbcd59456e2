const childProcess = require('child_process');
const collect = require('./collect.cjs');

const ocr = childProcess.spawn('ocr', ['page-1.png']);
const output = collect(ocr.stdout);

ocr.on('exit', (code) => { // want child-exit-before-output
  console.log(code === 0 ? `text: ${output.text}` : 'unreadable');
});
