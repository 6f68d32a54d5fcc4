// From playing a run to seeing it on the board's page in Chromium, and verifying the replay that the page links to.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { launchChromium, orrery, scratch, startScores } from './support.mjs';

let scores, url, browser;

function playAndSubmit(game, name, ...flags) {
    const file = join(scratch, 'run.replay');
    const run = orrery('play', game, '--headless', '--record', file, ...flags);
    return { ...run, ...orrery('submit', file, '--server', url, '--name', name) };
}

/** Any error of a script, or breach of the page's policy, fails the test. */
async function open(t, query, options = {}) {
    const page = await browser.newPage({ locale: 'en-GB', ...options });
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    t.after(async () => {
        await page.close();
        assert.deepEqual(faults, []);
    });
    await page.goto(`${url}/${query}`);
    await page.getByText('Live').waitFor();
    return page;
}

const namesAre = (page, names) => page.waitForFunction(
    (wanted) => [...document.querySelectorAll('td.name')].map((cell) => cell.textContent).join() === wanted, names.join());

before(async () => {
    scores = await startScores();
    ({ url } = scores);
    browser = await launchChromium();
});

after(async () => {
    await browser?.close();
    await scores.stop();
});

test('a run that is played and submitted is in the API and on the page, and its replay verifies', async (t) => {
    const run = playAndSubmit('mishungerstanding', 'Bot', '--autopilot', '--seed', '3', '--level', '3');
    const { scores } = await (await fetch(`${url}/api/v1/scores?game=mishungerstanding&device=autopilot`)).json();
    assert.deepEqual(scores.map(({ id, score }) => [id, score]), [[run.id, run.score]]);

    const page = await open(t, '');
    await page.getByRole('link', { name: 'Mishungerstanding' }).click();
    await page.getByText('No scores here yet.').waitFor();
    await page.getByLabel('Played by').selectOption('autopilot');
    await namesAre(page, ['Bot']);
    assert.equal(await page.locator('td.score').textContent(), run.score.toLocaleString('en-GB'));

    const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name: 'Replay' }).click()]);
    const verdict = orrery('verify', await download.path());
    assert.deepEqual([verdict.valid, verdict.score, verdict.hash], [true, run.score, run.hash]);
});

test('names are text, a new run comes in by itself, and a seed can be picked', async (t) => {
    const markup = '<img src=x onerror=alert(1)>';
    playAndSubmit('tisado', markup, '--seed', '1', '--ticks', '400');
    const page = await open(t, '?game=tisado');
    await namesAre(page, [markup]);
    playAndSubmit('tisado', '"Zoë" &amp; 🚀', '--seed', '2', '--ticks', '100');
    await namesAre(page, [markup, '"Zoë" &amp; 🚀']);
    assert.equal(await page.locator('table img').count(), 0);

    await page.getByLabel('Seed').fill('2');
    await namesAre(page, ['"Zoë" &amp; 🚀']);
    assert.equal(new URL(page.url()).search, '?game=tisado&seed=2');
});

test('a long board comes a page at a time, and fits a phone', async (t) => {
    for (let ticks = 1; ticks <= 53; ++ticks) playAndSubmit('droid-runner', 'W'.repeat(32), '--ticks', String(ticks));
    const page = await open(t, '?game=droid-runner', { viewport: { width: 360, height: 740 } });
    assert.equal(await page.locator('tbody tr').count(), 50);
    await page.getByRole('button', { name: 'Show more' }).click();
    await page.locator('tbody tr:nth-child(53)').waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
