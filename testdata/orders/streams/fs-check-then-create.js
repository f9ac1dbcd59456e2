// Two callers that both check before either creates: one mkdir fails.
// orders: unproven
const fs = require('node:fs');
const scratch = fs.mkdtempSync(require('node:os').tmpdir() + '/orders-');
process.chdir(scratch);
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
async function ensure() {
  try { await fs.promises.access('d'); return 'there'; } catch { return fs.promises.mkdir('d').then(() => 'made', (error) => error.code); }
}
Promise.all([ensure(), ensure()]).then((results) => console.log(results.join()));
