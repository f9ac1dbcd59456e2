// A worker that dies is replaced.
// orders: 1
const cluster = require('node:cluster');
if (cluster.isPrimary) {
  cluster.on('fork', (worker) => console.log('fork', worker.id)).on('online', (worker) => console.log('online', worker.id));
  cluster.on('exit', (worker, code) => {
    console.log('exit', worker.id, code, worker.isDead());
    if (worker.id === 1) cluster.fork({ CODE: '0' });
  });
  cluster.fork({ CODE: '3' });
} else {
  process.exit(Number(process.env.CODE));
}
