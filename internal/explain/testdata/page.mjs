// Uses the pages that html_test.go wrote, as a person would: node page.mjs CHROMIUM FOLDER
import assert from 'node:assert/strict';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const [executablePath, folder] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 800 } });
const problems = [];
page.on('console', (message) => problems.push(message.text()));
page.on('pageerror', (error) => problems.push(error.message));
page.on('request', (request) => request.isNavigationRequest() || problems.push(`requested ${request.url()}`));

const open = (name) => page.goto(pathToFileURL(path.join(folder, name)).href);
const texts = (selector) => page.locator(selector).allTextContents();
const press = (key) => page.keyboard.press(key);
const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
const markup = '<img src="x" onerror="document.title = 1">';

async function queuesFillAndDrain() {
  assert.deepEqual(await texts('.chip.added small'), ['line 4', 'line 5', 'line 2 · due 1 ms', 'line 3']);
  await press('ArrowRight');
  assert.deepEqual(await texts('.q-tick .chip.running small'), ['line 4']);
  assert.match((await texts('#source .running'))[0], /^process\.nextTick/);
  await press('ArrowRight');
  assert.deepEqual(await texts('.q-tick .chip'), []);
  await press('ArrowRight');
  assert.deepEqual(await texts('#phases [aria-current]'), ['check']);
  assert.deepEqual(await texts('#output li'), [markup, 'promise', 'immediate']);
}

async function ordersSwitchInPlace() {
  await press(']');
  assert.match((await texts('[role=radio][aria-checked=true]'))[0], /^Order 2 needs 1 ms/);
  assert.deepEqual(await texts('#phases [aria-current]'), ['timers']);
  assert.match((await texts('#why'))[0], /\(\+1 ms\)/);
  await press('End');
  assert.deepEqual(await texts('#output li'), [markup, 'promise', 'timeout', 'immediate']);
  assert.deepEqual(await texts('#narration, .chip'), ['Exits with code 0.']);
}

async function programTextStaysText() {
  assert.match(await page.title(), /^<b>a&\.js: 2 possible orders/);
  assert.equal(await page.locator('img, h1 b').count(), 0);
  assert.match((await texts('#source li'))[0], /^\/\/ <\/script><script>.*<!--$/);
}

async function pointerWorksToo() {
  await page.getByRole('radio', { name: 'Order 1' }).click();
  await page.locator('#steps li').nth(2).click();
  await page.getByRole('button', { name: 'Previous step' }).click();
  assert.deepEqual(await texts('#counter'), ['Step 2 of 5']);
  await page.getByRole('button', { name: 'Play' }).click();
  await page.locator('#output li', { hasText: 'promise' }).waitFor();
}

async function themesFollowTheReader() {
  const light = await background();
  await page.emulateMedia({ colorScheme: 'dark' });
  const dark = await background();
  assert.notEqual(dark, light);
  await page.evaluate(() => document.body.classList.add('vscode-light'));
  assert.equal(await background(), light);
  await press('t');
  assert.equal(await background(), dark);
}

async function starvationShowsWhatWaits() {
  await press('End');
  assert.match((await texts('#narration'))[0], /^Starves/);
  assert.deepEqual(await texts('.q-timer .chip small'), ['line 1 · due 5 ms']);
  await page.setViewportSize({ width: 380, height: 700 });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), 'a narrow page scrolls sideways');
}

try {
  await open('race.html');
  await queuesFillAndDrain();
  await ordersSwitchInPlace();
  await programTextStaysText();
  await pointerWorksToo();
  await themesFollowTheReader();
  await open('starved.html');
  await starvationShowsWhatWaits();
  assert.deepEqual(problems, []);
} finally {
  await browser.close();
}
