export * from './counter.mjs';
export * as all from './counter.mjs';
export { default as make, count as total } from './counter.mjs';
export * from './legacy.cjs';
