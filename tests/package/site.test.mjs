// The site that the tutorial ends with. own_game.sh builds it, and runs this.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { Player, difference, phone } from '../browser/player.mjs';
import { launchChromium, scratch, startScores } from '../browser/support.mjs';

const site = process.env.ORRERY_OWN_SITE;

test("the tutorial's game turns a card that is tapped, and after a crash offers a replay that its desktop build plays", async (t) => {
    const [scores, browser] = [await startScores('--site', site), await launchChromium()];
    t.after(() => scores.stop());
    const player = await Player.start(t, browser, phone);
    t.after(() => browser.close());

    await player.open(`${scores.url}/play/?seed=7`);
    await player.press('Enter');
    await player.wait(0.5);
    const before = await player.picture();
    await player.tap([200, 100]);
    await player.wait(0.3);
    assert.ok(difference(before, await player.picture()) > 2);

    await player.look('performance.now = () => { throw new Error("a made-up crash"); }, step(100)');
    const [download] = await Promise.all([player.page.waitForEvent('download'), player.page.getByText('Save the replay').click()]);
    await download.saveAs(join(scratch, 'crash.replay'));
    const verdict = JSON.parse(execFileSync(join(site, '../../memory'), ['verify', join(scratch, 'crash.replay'), '--json']));
    assert.ok(verdict.valid && verdict.seed === 7 && verdict.ticks > 30);
});
