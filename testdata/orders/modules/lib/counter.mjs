import 'node:path'
export let count = 0, { unit } = { unit: 'step' }
export function add() { count++; return this }
export default function () {}
