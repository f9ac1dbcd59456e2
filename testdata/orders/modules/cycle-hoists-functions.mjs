// In a cycle the importer's functions exist before it runs, and its constants do not.
// orders: 1
import { partner } from './lib/cycle-partner.mjs';
export function early() { return 'hoisted'; }
export const late = 'ready';
console.log('main', partner());
