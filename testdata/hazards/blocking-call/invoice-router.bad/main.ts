import express from 'express';
import { invoices } from './invoices.ts';

const app = express();
app.use('/invoices', invoices);
app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1');
