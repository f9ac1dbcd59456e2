import express from 'express';
import * as fs from 'node:fs';

const app = express();

app.post('/scans', (req, res, next) => {
  const file = fs.createWriteStream('scan.bin');
  file.on('error', next);
  req.pipe(file);
  req.on('end', () => res.status(201).json({ stored: true })); // want write-not-finished
});

app.listen(process.env.PORT ?? 3000, '127.0.0.1');
