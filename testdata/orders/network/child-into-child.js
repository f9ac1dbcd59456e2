// One child's output is the next one's input, followed by a file.
// orders: 1
const { spawn } = require('node:child_process');
const first = spawn('printf', ['a\\nb\\n']);
const second = spawn('cat', ['-', __filename]);
let text = '';
first.stdout.pipe(second.stdin);
second.stdout.on('data', (data) => (text += data));
second.on('close', () => console.log(text.split('\n').slice(0, 4)));
