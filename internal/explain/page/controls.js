// Choosing an order and moving through it, by pointer and by keyboard.
/* global data, element, part, showPosition */

const PLAY_INTERVAL_MS = 900;

const slider = /** @type {HTMLInputElement} */ (part('position'));
let chosen = 0;
let position = 0;
/** @type {number | undefined} */
let playing;

const lastPosition = () => data.orders[chosen].steps.length;

/** @param {number} wanted */
function goTo(wanted) {
  position = Math.max(0, Math.min(wanted, lastPosition()));
  slider.max = String(lastPosition());
  slider.value = String(position);
  part('back').setAttribute('aria-disabled', String(position === 0));
  part('forward').setAttribute('aria-disabled', String(position === lastPosition()));
  if (position === lastPosition()) pause();
  showPosition(data.orders[chosen], position);
}

/**
 * Keeps the position, so that two orders can be compared at one step.
 * @param {number} wanted
 */
function choose(wanted) {
  const atEnd = position === lastPosition();
  const hadFocus = part('orders').contains(document.activeElement);
  chosen = (wanted + data.orders.length) % data.orders.length;
  tabs.forEach((tab, i) => {
    tab.setAttribute('aria-checked', String(i === chosen));
    tab.tabIndex = i === chosen ? 0 : -1;
  });
  if (hadFocus) tabs[chosen].focus();
  tabs[chosen].scrollIntoView({ block: 'nearest', inline: 'nearest' });
  part('schedule').textContent = `--schedule ${data.orders[chosen].schedule}`;
  goTo(atEnd ? Infinity : position);
}

function pause() {
  clearInterval(playing);
  playing = undefined;
  part('play').textContent = 'Play';
}

function togglePlay() {
  if (playing !== undefined) return pause();
  if (position === lastPosition()) goTo(0);
  part('play').textContent = 'Pause';
  playing = setInterval(() => goTo(position + 1), PLAY_INTERVAL_MS);
}

function toggleTheme() {
  const scheme = getComputedStyle(document.body).colorScheme;
  const dark = scheme === 'dark' || (scheme !== 'light' && matchMedia('(prefers-color-scheme: dark)').matches);
  document.body.dataset.theme = dark ? 'light' : 'dark';
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => goTo(position - 1),
  ArrowRight: () => goTo(position + 1),
  Home: () => goTo(0),
  End: () => goTo(Infinity),
  '[': () => choose(chosen - 1),
  ']': () => choose(chosen + 1),
  p: togglePlay,
  t: toggleTheme,
};

/** @type {Record<string, () => void>} */
const KEYS_AMONG_ORDERS = { ArrowUp: KEYS['['], ArrowDown: KEYS[']'] };

/** @param {KeyboardEvent} event */
function onKey(event) {
  // Many keyboards need AltGr or Option for the brackets.
  if ((event.ctrlKey || event.metaKey || event.altKey) && !'[]'.includes(event.key)) return;
  const source = part('source');
  if (event.target === source && source.scrollWidth > source.clientWidth && event.key.startsWith('Arrow')) return; // it scrolls
  const amongOrders = part('orders').contains(document.activeElement);
  const action = KEYS[event.key.length === 1 ? event.key.toLowerCase() : event.key] ?? (amongOrders && KEYS_AMONG_ORDERS[event.key]);
  if (!action) return;
  event.preventDefault();
  action();
}

const tabs = data.orders.map((order, i) => {
  const summary = element('span', 'summary', (order.summary ?? []).join(' → '));
  const tab = element('button', '', element('span', '', element('b', '', `Order ${i + 1}`), ` ${order.delay}`), summary);
  tab.title = summary.textContent ?? '';
  tab.setAttribute('role', 'radio');
  tab.addEventListener('click', () => choose(i));
  return part('orders').appendChild(tab);
});

if (tabs.length > 0) {
  part('orders').hidden = tabs.length === 1;
  part('back').addEventListener('click', KEYS.ArrowLeft);
  part('forward').addEventListener('click', KEYS.ArrowRight);
  part('play').addEventListener('click', togglePlay);
  part('theme').addEventListener('click', toggleTheme);
  part('steps').addEventListener('click', (event) => {
    const row = /** @type {HTMLElement} */ (event.target).closest('li');
    if (row) goTo(Number(row.dataset.position));
  });
  slider.addEventListener('input', () => goTo(slider.valueAsNumber));
  document.addEventListener('keydown', onKey);
  choose(0);
}
