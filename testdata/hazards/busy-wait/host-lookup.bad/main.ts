import { Resolver } from './resolver.ts';

const resolver = new Resolver('localhost');

while (!resolver.isSettled()) {} // want busy-wait

console.log(`database at ${resolver.address}`);
