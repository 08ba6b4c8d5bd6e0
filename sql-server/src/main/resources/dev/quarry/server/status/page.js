'use strict';

// Whatever comes from the server is put into the page as text nodes, and never as markup.

const POLL_MS = 1000;
const WINDOW_MS = 60_000;

const byId = id => document.getElementById(id);

function fill(node, attributes, children) {
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children);
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
const note = (text, kind = '') => html('p', {class: kind}, text);

const count = value => Math.round(value).toLocaleString('en-US');

/** Takes units from the smallest on, each with its size. */
const inUnits = units => value => {
  const [name, size] = Object.entries(units).findLast(([, size], index) => index === 0 || value >= size);
  return `${Number((value / size).toPrecision(3))} ${name}`;
};
const bytes = inUnits({B: 1, kB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12});
const microseconds = inUnits({µs: 1, ms: 1e3, s: 1e6, min: 6e7, h: 3.6e9, days: 8.64e10});

async function ask(path, options) {
  // A relative address would keep a user and password of the page's own, which fetch refuses.
  const response = await fetch(new URL(path, location.origin + location.pathname), options);
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response.json();
}

// Charts

class Chart {
  static WIDTH = 400;
  static HEIGHT = 132;
  static LEFT = 56;
  static TOP = 8;
  static BOTTOM = 112;

  /** Each has a time, and a value or null for each series. */
  points = [];

  constructor(id, format, names) {
    this.format = format;
    this.names = names;
    this.legend = html('div', {class: 'legend'});
    this.picture = svg('svg', {viewBox: `0 0 ${Chart.WIDTH} ${Chart.HEIGHT}`, 'aria-hidden': true});
    byId(id).append(this.legend, this.picture);
  }

  add(time, values) {
    this.points = [...this.points.filter(point => time - point.time <= WINDOW_MS), {time, values}];
    this.legend.replaceChildren(...this.names.map((name, series) =>
      html('span', {class: `series${series}`}, `● ${name} `,
        html('b', {}, values[series] === null ? '–' : this.format(values[series])))));
    this.draw(time);
  }

  draw(now) {
    const highest = Math.max(2, ...this.points.flatMap(point => point.values));
    const decade = 10 ** Math.floor(Math.log10(highest));
    const top = decade * [1, 2, 4, 6, 8, 10].find(step => step * decade >= highest);
    const x = time => Chart.WIDTH - 2 - (now - time) / WINDOW_MS * (Chart.WIDTH - 2 - Chart.LEFT);
    const y = value => Chart.BOTTOM - value / top * (Chart.BOTTOM - Chart.TOP);
    const line = series => this.points.map(({time, values}, index) => {
      const joined = index > 0 && this.points[index - 1].values[series] !== null;
      return values[series] === null ? '' : `${joined ? 'L' : 'M'}${x(time)},${y(values[series])}h0`;
    }).join('');
    this.picture.replaceChildren(
      ...[0, top / 2, top].flatMap(value => [
        svg('line', {x1: Chart.LEFT, x2: Chart.WIDTH, y1: y(value), y2: y(value)}),
        svg('text', {x: Chart.LEFT - 6, y: y(value) + 4, 'text-anchor': 'end'}, value ? this.format(value) : '0')]),
      svg('text', {x: Chart.LEFT, y: Chart.HEIGHT - 3}, 'a minute ago'),
      svg('text', {x: Chart.WIDTH, y: Chart.HEIGHT - 3, 'text-anchor': 'end'}, 'now'),
      ...this.names.map((name, series) => svg('path', {class: `series${series}`, d: line(series)})).reverse());
  }
}

const throughput = new Chart('throughput', count, ['all', 'failed']);
const latency = new Chart('latency', microseconds, ['median', '99th percentile']);
const memory = new Chart('memory', bytes, ['heap', 'statements', 'column copy']);

/** The microseconds that a share of the statements between two states kept within. */
function quantile(before, now, share) {
  const total = now.statements - before.statements;
  const bucket = now.within.find(([, runs], index) => runs - before.within[index][1] >= share * total);
  return total === 0 ? null : bucket[0] / 1000;
}

function plot(before, now) {
  memory.add(now.clock, [now.heap, now.queryMemory, now.columnCopy]);
  if (before && now.clock > before.clock && now.uptime >= before.uptime) {
    const rate = name => (now[name] - before[name]) * 1000 / (now.clock - before.clock);
    throughput.add(now.clock, [rate('statements'), rate('errors')]);
    latency.add(now.clock, [quantile(before, now, 0.5), quantile(before, now, 0.99)]);
  }
}

// Statements

const textCell = text => html('td', {}, text ?? '');
const numberCell = text => html('td', {class: 'number'}, text);

function sqlCell(shown, database, statement) {
  const button = html('button', {title: shown}, shown);
  button.onclick = () => {
    byId('database').value = database ?? '';
    byId('statement').value = statement;
    byId('explain').requestSubmit();
  };
  return html('td', {class: 'sql'}, button);
}

/** The rows may be the text of an error. */
function list(id, rows, whenEmpty, headings, cellsOf) {
  const place = byId(id);
  // Replacing the rows would swallow a click, or take the keyboard's place away.
  if (place.matches(':active') || place.querySelector(':focus-visible')) {
    return;
  }
  if (typeof rows === 'string' || rows.length === 0) {
    place.replaceChildren(note(rows.length === 0 ? whenEmpty : rows));
    return;
  }
  const cells = rows.map(cellsOf);
  place.replaceChildren(html('table', {},
    html('tr', {}, ...headings.map((heading, column) => html('th', {class: cells[0][column].className}, heading))),
    ...cells.map(row => html('tr', {}, ...row))));
}

function listRunning(rows) {
  list('running', rows, 'Nothing that takes long enough to be seen.',
    ['Id', 'User', 'Database', 'State', 'Time', 'Rows read', 'Progress', 'Memory', 'Statement'],
    ([id, user, database, state, milliseconds, rowsRead, done, total, used, statement]) => [
      numberCell(id), textCell(user), textCell(database), textCell(state),
      numberCell(microseconds(milliseconds * 1000)), numberCell(count(rowsRead)),
      textCell(total && html('progress', {value: done, max: total})), numberCell(bytes(used)),
      sqlCell(statement, database, statement)]);
}

function listSlowest(rows) {
  list('slowest', rows, 'No statement has been counted yet.',
    ['Database', 'Runs', 'Total', 'Mean', 'Longest', 'Rows read', 'Statement'],
    ([database, shape, runs, total, mean, longest, rowsRead, sample]) => [
      textCell(database), numberCell(count(runs)),
      ...[total, mean, longest].map(time => numberCell(microseconds(time))),
      numberCell(count(rowsRead)), sqlCell(shape, database, sample ?? shape)]);
}

// Plans

/** Takes the rows of EXPLAIN, in which an operator's inputs are indented by three spaces. */
function planTree(rows) {
  const root = html('div', {});
  const path = [root];
  for (const [line] of rows) {
    const [, indent, name, detail, estimate] = /^( *)-> (\S+)(.*) {2}\(rows=(\d+)\)$/s.exec(line);
    const item = html('li', {}, html('div', {class: 'node'},
      html('b', {}, name), html('span', {}, `${count(estimate)} ${estimate === '1' ? 'row' : 'rows'}`),
      html('small', {}, detail)));
    path.length = indent.length / 3 + 1;
    const parent = path.at(-1);
    (parent.querySelector(':scope > ul') ?? parent.appendChild(html('ul', {}))).append(item);
    path.push(item);
  }
  return root.firstChild;
}

byId('explain').onsubmit = async event => {
  event.preventDefault();
  const database = btoa(String.fromCharCode(...new TextEncoder().encode(byId('database').value)));
  const {plan} = await ask('plan', {method: 'POST', headers: {'Quarry-Database': database}, body: byId('statement').value})
    .catch(error => ({plan: error.message}));
  byId('plan').replaceChildren(typeof plan === 'string' ? note(plan, 'error') : planTree(plan));
  byId('plan').scrollIntoView({block: 'nearest'});
};

// Polling

let latest = null;

byId('order').onchange = () => latest && listSlowest(latest[byId('order').value]);

async function poll() {
  try {
    const now = await ask('state');
    byId('trouble').textContent = '';
    byId('summary').textContent = [
      now.version, `up ${microseconds(now.uptime * 1e6)}`, `${count(now.connections)} connected`,
      `${bytes(now.stored)} stored`, `heap limit ${bytes(now.maxHeap)}`].join(' · ');
    plot(latest, now);
    listRunning(now.running);
    listSlowest(now[byId('order').value]);
    latest = now;
  } catch (error) {
    byId('trouble').textContent = `No answer from the server: ${error.message}`;
  }
  setTimeout(poll, POLL_MS);
}

poll();
