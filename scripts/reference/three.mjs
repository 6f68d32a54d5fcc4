// Draws one shot with three.js, in Chromium. compare.py runs it:
//
//     node three.mjs CHROMIUM SHOT_AS_JSON PICTURE.png
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

/** @typedef {{model: string, sky: string, size: number[], eye: number[], target: number[], fov: number}} Shot */

const [executablePath, text, picture] = process.argv.slice(2);
/** @type {Shot} */
const shot = JSON.parse(text);
const root = fileURLToPath(new URL('../..', import.meta.url));
const imports = { three: '/node_modules/three/build/three.module.js', 'three/addons/': '/node_modules/three/examples/jsm/' };
const files = new Map([['/model', shot.model], ['/sky', shot.sky]]);

const browser = await chromium.launch({ executablePath, args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'] });
try {
    const page = await browser.newPage();
    await page.route('http://localhost/**', (route) => { // every request is answered here, so there is no server
        const { pathname } = new URL(route.request().url());
        return pathname === '/'
            ? route.fulfill({ contentType: 'text/html', body: `<script type="importmap">${JSON.stringify({ imports })}</script>` })
            : route.fulfill({ path: files.get(pathname) ?? root + pathname });
    });
    await page.goto('http://localhost/');
    const url = await page.evaluate(async (given) => (await import(given.script)).draw(given.shot),
        { script: '/scripts/reference/three_page.js', shot });
    writeFileSync(picture, Buffer.from(url.split(',')[1], 'base64'));
} finally {
    await browser.close();
}
