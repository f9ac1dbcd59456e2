let locale = 'en';
setTimeout(() => (locale = 'fr'), 0);
setImmediate(() => console.log(locale));
