/**
 * Holds the lock for as long as the page lives. It waits a moment, for the page that a reload is replacing.
 * @param {string} name
 * @returns {Promise<boolean>}
 */
const takeLock = (name) => new Promise((resolve) => {
    if (!navigator.locks) resolve(true); // plain HTTP has none
    navigator.locks?.request(name, { signal: AbortSignal.timeout(1500) }, () => new Promise(() => resolve(true)))
        .catch((error) => resolve(error.name === 'SecurityError'));
});

/**
 * Puts the game's settings and saves in IndexedDB. Returns what the player should be told, where they will not be kept.
 *
 * A page writes its whole folder back, so a second one would undo the first one's work. It plays on a copy.
 * @param {import('./play.js').Engine} engine
 * @param {string} game
 */
export async function openSaves({ FS, IDBFS }, game) {
    const folder = `/orrery/${game}`;
    const first = await takeLock(folder);
    FS.mkdirTree(folder);
    FS.mount(IDBFS, { autoPersist: first }, folder);
    const failed = await new Promise((resolve) => FS.syncfs(true, resolve)).catch(() => true);
    if (failed) {
        FS.unmount(folder);
        return 'This browser lets the game store nothing, so scores and settings last until the page is closed.';
    }
    return first ? '' : 'The game is open in another tab, so scores and settings from this one are not kept.';
}

/**
 * Waits until all has been written.
 * @param {import('./play.js').Engine} engine
 * @param {string} game
 */
export async function savesAtRest({ FS }, game) {
    while (FS.lookupPath(`/orrery/${game}`).node.mount.idbPersistState) await new Promise((resolve) => setTimeout(resolve, 20));
}
