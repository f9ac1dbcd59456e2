// The messages for null in place of an object, and for what cannot be iterated or destructured.
// orders: 1
const shop = { owner: { address: null }, items: [null], count: 1 };
const find = () => null;
let missing;
const attempts = [
  () => shop.owner.address.city, () => shop.items[0].name, () => find().name, async () => (await find()).name, () => missing[0],
  () => { missing.name = 'a'; }, () => { const { name } = missing; }, () => { const { name } = find(); },
  async () => { const { name } = await missing; }, () => { const [first] = shop; }, () => { for (const item of shop.count); },
  async () => { for await (const item of shop); }, () => { const self = Promise.resolve().then(() => self); return self; },
];
(async () => {
  for (const attempt of attempts) {
    try { await attempt(); } catch (error) { console.log(`${error}`); }
  }
})();
