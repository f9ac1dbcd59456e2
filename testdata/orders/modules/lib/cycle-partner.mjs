import { early, late } from '../cycle-hoists-functions.mjs';
console.log('partner', early());
try { console.log(late); } catch (error) { console.log(error.message); }
await null;
export const partner = () => late;
