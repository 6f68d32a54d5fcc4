// The board. Its state is the page's address, and all that comes from the server goes in as text.

/** @typedef {{name: string, levels: number}} Game */
/** @typedef {{id: number, name: string, score: number, seed: number, level: number, ticks: number, date: string}} Entry */
/** @typedef {{scores: Entry[], next: string | null}} Page */

const refreshMilliseconds = 4000;
const pageSize = 50;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (byId('filters'));
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement | HTMLSelectElement} */ (form.elements.namedItem(name));

/** @type {Game[]} */
let games = [];
/** @type {Entry[] | null} Null until this board has loaded once. */
let shown = null;
let pages = 1;
let loads = 0;
let timer = 0;

/**
 * @param {string} tag
 * @param {string | Node} content
 * @param {Record<string, string>} attributes
 */
function element(tag, content, attributes = {}) {
    const made = document.createElement(tag);
    made.append(content);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
}

/** @param {string} name */
const titleOf = (name) => name.split('-').map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(' ');

/** @param {Record<string, string>} changes An empty value takes its filter away. */
function query(changes = {}) {
    const given = new URLSearchParams(location.search);
    const all = { game: games[0]?.name ?? '', ...Object.fromEntries(given), ...changes };
    return new URLSearchParams(Object.entries(all).filter(([, value]) => value !== ''));
}

/**
 * @param {string} address
 * @returns {Promise<any>}
 */
async function ask(address) {
    const response = await fetch(address, { signal: AbortSignal.timeout(20000) });
    const answer = await response.json();
    if (!response.ok) throw new RangeError(answer.error);
    return answer;
}

/** @param {Entry} entry */
function linksOf({ id }) {
    const replay = `api/v1/scores/${id}/replay`;
    const links = new DocumentFragment();
    for (const way of byId('play').hidden ? [] : ['watch', 'race']) {
        const href = `play/${encodeURIComponent(query().get('game') ?? '')}.html?${way}=../${replay}`;
        links.append(element('a', titleOf(way), { href }));
    }
    links.append(element('a', 'Replay', { href: replay, download: '' }));
    return links;
}

/**
 * @param {Entry} entry
 * @param {number} index
 */
function rowOf(entry, index) {
    const seconds = Math.floor(entry.ticks / 60);
    const cells = {
        rank: String(index + 1),
        name: element('bdi', entry.name),
        score: entry.score.toLocaleString(),
        level: String(entry.level),
        seed: element('a', String(entry.seed), { href: `?${query({ seed: String(entry.seed) })}`, title: `Only seed ${entry.seed}` }),
        time: `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`,
        date: element('time', entry.date.slice(0, 10), { datetime: entry.date }),
        replay: linksOf(entry),
    };
    const row = document.createElement('tr');
    for (const [name, content] of Object.entries(cells)) row.append(element('td', content, { class: name }));
    row.classList.toggle('fresh', index < pageSize && shown !== null && !shown.some(({ id }) => id === entry.id));
    return row;
}

/** @param {Page} board */
function show({ scores, next }) {
    // Rows that stand still keep the focus and the selection.
    if (JSON.stringify(scores) !== JSON.stringify(shown)) byId('rows').replaceChildren(...scores.map(rowOf));
    shown = scores;
    byId('empty').textContent = 'No scores here yet.';
    byId('empty').hidden = scores.length > 0;
    byId('more').hidden = next === null;
}

function showFilters() {
    const now = query();
    const levels = games.find(({ name }) => name === now.get('game'))?.levels ?? 1;
    byId('games').replaceChildren(...games.map(({ name }) => element('a', titleOf(name), {
        href: `?${query({ game: name, level: '', seed: '' })}`,
        ...(name === now.get('game') && { 'aria-current': 'page' }),
    })));
    field('level').replaceChildren(
        new Option('All levels', ''), ...Array.from({ length: levels }, (_, i) => new Option(`Level ${i + 1}`, String(i + 1))));
    byId('level-filter').hidden = levels === 1;
    for (const name of ['level', 'seed', 'device']) field(name).value = now.get(name) ?? '';
    document.title = `${titleOf(now.get('game') ?? '')}: high scores`;
}

/** @returns {Promise<Page>} */
async function readBoard() {
    if (games.length === 0) {
        const about = await ask('api/v1/games');
        games = about.games;
        byId('play').hidden = !about.site;
        showFilters();
    }
    /** @type {Page} */
    const board = { scores: [], next: '' };
    for (let number = 0; number < pages && board.next !== null; ++number) {
        /** @type {Page} */
        const page = await ask(`api/v1/scores?${query({ limit: String(pageSize), cursor: board.next })}`);
        board.scores.push(...page.scores);
        board.next = page.next;
    }
    return board;
}

async function load() {
    clearTimeout(timer);
    const number = ++loads;
    const board = await readBoard().catch((error) => (error instanceof RangeError ? error.message : 'No connection'));
    if (number !== loads) return; // the filters have changed since

    const failed = typeof board === 'string';
    const status = failed ? board : 'Live';
    if (byId('status').textContent !== status) byId('status').textContent = status;
    byId('status').classList.toggle('trouble', failed);
    if (!failed) show(board);
    if (failed && shown === null) show({ scores: [], next: null });
    timer = setTimeout(() => document.hidden || load(), refreshMilliseconds * pages);
}

function changeFilters() {
    const values = Object.fromEntries(['level', 'seed', 'device'].map((name) => [name, field(name).value.trim()]));
    history.replaceState(null, '', `?${query(values)}`);
    if (field('seed') !== document.activeElement) showFilters();
    shown = null;
    pages = 1;
    load();
}

form.addEventListener('input', changeFilters);
form.addEventListener('submit', (event) => event.preventDefault());
document.addEventListener('visibilitychange', () => document.hidden || load());
byId('more').addEventListener('click', () => {
    ++pages;
    load();
});
load();
