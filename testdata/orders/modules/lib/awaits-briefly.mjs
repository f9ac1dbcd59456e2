console.log('briefly start');
for await (const word of ['a', 'b']) console.log('briefly ' + word);
export default class {}
