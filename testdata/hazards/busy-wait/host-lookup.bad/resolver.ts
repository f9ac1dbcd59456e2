import { lookup } from 'node:dns';

export class Resolver {
  address: string | null = null;
  private settled = false;

  constructor(host: string) {
    lookup(host, (err, address) => {
      this.address = err ? null : address;
      this.settled = true;
    });
  }

  isSettled(): boolean {
    return this.settled;
  }
}
