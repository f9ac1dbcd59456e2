// Each kind of fault in a JSON text has its own message.
// orders: 1
const long = 'x'.repeat(30);
const texts = [
  '', '{', '{"a"', '{"a":1', '{"a":1,}', '[1,]', '[1 2]', 'undefined', 'tru e', 'tr1', 'tr"', '"a', '"\\x"', '"\\u12"', '"a\nb"',
  '01', '-', '1.', '1e', '{}x', '{\n"a":1\n"b":2}', `<${long}`, `["${long}",oops]`, `["${long}",oops,"${long}"]`,
];
for (const text of texts) {
  try { JSON.parse(text); } catch (error) { console.log(`${error}`); }
}
try { JSON.parse('1', () => { throw new SyntaxError('own'); }); } catch (error) { console.log(error.message); }
