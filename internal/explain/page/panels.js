// Draws one position of one order.
/* global data, LANES, lanesUsed, stateAt, element, part, reveal, showSource */
/* exported showPosition */

const PHASES = ['main', 'timers', 'pending', 'poll', 'check', 'close', 'exit'];
const MOST_CHIPS = 12;
const STEPS_AROUND = 100;
const MOST_OUTPUT = 500;

/** @param {number} value */
const number = (value) => value.toLocaleString('en-US');

/** @param {Task} task */
function placeOf(task) {
  if (!task.file || task.queue === 'main' || task.api === 'module') return '';
  return task.file === data.file ? `line ${task.line}` : `${data.sources[task.file].name}:${task.line}`;
}

/** @param {Step} step */
function narrate(step) {
  if (step.queue === 'main') return ['The main script runs.'];
  const api = element('code', `q-${step.queue}`, step.api);
  const from = placeOf(step) && ` on ${placeOf(step)}`;
  const times = (step.repeat ?? 1) > 1 ? `, ${number(step.repeat ?? 1)} times` : '';
  if (step.api === 'module') return ['The ES module runs inside a microtask, so its promises come before its ticks.'];
  if (step.api === 'import') return ['The ', api, `${from} goes on as a microtask, and the modules that are ready run.`];
  if (step.api === 'await') return ['The code after the ', api, `${from} resumes as a microtask${times}.`];
  const when = { tick: 'from the nextTick queue', microtask: 'as a microtask' }[step.queue];
  return ['The callback of ', api, `${from} runs ${when ?? `in the ${step.phase} phase`}${times}.`];
}

/**
 * @param {Order} order
 * @param {Step | undefined} step
 */
function showStory(order, step) {
  part('narration').replaceChildren(...(step ? narrate(step) : [order.ending]));
  const left = (order.waiting ?? []).map((task) => `${task.api} ${placeOf(task)}`.trim());
  const leftOver = left.length > 0 ? `${order.waitingTitle}: ${left.slice(0, MOST_CHIPS).join(', ')}.` : '';
  const why = step?.reasons ? `In this order, ${step.reasons.join(', and ')}.` : '';
  part('why').textContent = step ? why : leftOver;
}

/**
 * @param {Order} order
 * @param {Step | undefined} step
 */
function showPhases(order, step) {
  const latest = step ?? order.steps.at(-1);
  const phase = !step && order.end === 'exit' ? 'exit' : latest?.phase;
  part('clock').textContent = latest ? `turn ${number(latest.turn)} · ${number(latest.timeMs)} ms of virtual time` : '';
  const items = PHASES.map((name) => element('li', '', name));
  items[PHASES.indexOf(phase ?? '')]?.setAttribute('aria-current', 'step');
  part('phases').replaceChildren(...items);
}

/** @param {Entry} entry */
function chip({ task, state }) {
  const detail = [placeOf(task), task.dueMs ? `due ${number(task.dueMs)} ms` : ''].filter(Boolean).join(' · ');
  const made = element('li', `chip ${state}`, task.api, element('small', '', detail));
  made.title = { running: 'Running now', added: 'Scheduled by this step', queued: 'Waiting' }[state];
  return made;
}

/**
 * @param {Order} order
 * @param {Entry[]} entries
 */
function showQueues(order, entries) {
  const used = lanesUsed(order);
  const rows = LANES.filter((lane) => lane.always || used.has(lane.id)).map(({ id, name, hint }) => {
    const held = entries.filter((entry) => entry.lane === id);
    const chips = element('ol', '', ...held.slice(0, MOST_CHIPS).map(chip));
    if (held.length > MOST_CHIPS) chips.append(element('li', 'more', `+${number(held.length - MOST_CHIPS)}`));
    chips.setAttribute('aria-label', name);
    return element('div', `lane q-${id}`, element('h3', '', name, element('small', '', hint)), chips);
  });
  part('queues').replaceChildren(...rows);
}

/**
 * @param {Order} order
 * @param {number} position
 */
function showSteps(order, position) {
  const first = Math.max(0, position - STEPS_AROUND);
  const rows = order.steps.slice(first, position + STEPS_AROUND).map((step, i) => {
    const what = element('span', 'what', step.queue === 'main' ? 'main script' : step.api, element('small', '', placeOf(step)));
    const times = (step.repeat ?? 1) > 1 ? ` × ${number(step.repeat ?? 1)}` : '';
    const prints = element('span', 'prints', (step.stdout ?? []).slice(0, MOST_CHIPS).join(' ⏎ '), times);
    const cells = [element('span', 'turn', number(step.turn)), element('span', 'phase', step.phase), what, prints];
    const row = element('li', `q-${step.queue}`, ...cells);
    row.classList.toggle('ahead', first + i > position);
    row.classList.toggle('fork', Boolean(step.reasons));
    row.dataset.position = String(first + i);
    if (first + i === position) row.setAttribute('aria-current', 'step');
    return row;
  });
  const list = part('steps');
  list.replaceChildren(...rows);
  reveal(list, list.querySelector('[aria-current]') ?? list.lastElementChild);
}

/**
 * @param {Order} order
 * @param {number} position
 */
function showOutput(order, position) {
  const lines = order.steps
    .slice(0, position + 1)
    .flatMap((step, i) => (step.stdout ?? []).map((text) => ({ text, className: `q-${step.queue}${i === position ? ' fresh' : ''}` })))
    .concat(position < order.steps.length ? [] : (order.stderr ?? []).map((text) => ({ text, className: 'stderr' })));
  const list = part('output');
  list.replaceChildren(...lines.slice(-MOST_OUTPUT).map(({ text, className }) => element('li', className, text)));
  if (lines.length > MOST_OUTPUT) list.prepend(element('li', 'more', `… ${number(lines.length - MOST_OUTPUT)} earlier lines`));
  list.scrollTop = list.scrollHeight;
}

/**
 * @param {Order} order
 * @param {number} position
 */
function showPosition(order, position) {
  const step = order.steps.at(position);
  const entries = stateAt(order, position);
  part('counter').textContent = step ? `Step ${number(position + 1)} of ${number(order.steps.length)}` : 'End';
  showStory(order, step);
  showPhases(order, step);
  showQueues(order, entries);
  showSource(entries);
  showSteps(order, position);
  showOutput(order, position);
}
