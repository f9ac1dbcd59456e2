import { Router } from 'express';
import { readFileSync } from 'node:fs';

class InvoiceController {
  private get currency(): string {
    return readFileSync('currency.txt', 'utf8').trim(); // want blocking-call
  }

  show = (req: any, res: any): void => {
    res.json({ id: req.params.id, currency: this.currency });
  };
}

const controller = new InvoiceController();
export const invoices = Router();
invoices.get('/:id', controller.show);
