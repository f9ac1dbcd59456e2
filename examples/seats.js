// Two requests at once can both take the last seat.
const http = require('node:http');
const { setTimeout: delay } = require('node:timers/promises');

let seatsLeft = 1;

http
  .createServer(async (request, response) => {
    if (seatsLeft === 0) return response.writeHead(409).end();
    await delay(100); // take the payment
    seatsLeft -= 1;
    response.end(`${seatsLeft} left`);
  })
  .listen(3000);
