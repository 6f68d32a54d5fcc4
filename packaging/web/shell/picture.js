/** A phone has up to four, which cost much and show little. */
const mostPixelsPerPoint = 2;

/** The canvas: its size, its safe area, full screen, and the loss of its context. */
export class Picture {
    canvas = /** @type {HTMLCanvasElement} */ (document.getElementById('picture'));
    /** As the engine's `HostPicture`. */
    measures = [1, 1, 1, 0, 0, 0, 0];
    lost = false;
    /** By the request to turn the phone. */
    covered = false;
    #safe = /** @type {HTMLElement} */ (document.getElementById('safe'));
    #turn = /** @type {HTMLElement} */ (document.getElementById('turn'));
    #wantsFullScreen = false;
    #handheld;

    /**
     * @param {(event: import('./host.js').HostEvent) => void} send
     * @param {boolean} handheld
     */
    constructor(send, handheld) {
        this.#handheld = handheld;
        this.canvas.addEventListener('webglcontextlost', (event) => {
            event.preventDefault(); // or it would never come back
            this.lost = true;
        });
        this.canvas.addEventListener('webglcontextrestored', () => {
            this.lost = false;
            send({ kind: 'contextReplaced' });
        });
        this.fit();
    }

    fit() {
        const ratio = this.#handheld ? Math.min(devicePixelRatio, mostPixelsPerPoint) : devicePixelRatio;
        const all = this.canvas.getBoundingClientRect();
        const safe = this.#safe.getBoundingClientRect();
        const [width, height] = [all.width, all.height].map((side) => Math.max(Math.round(side * ratio), 1));
        if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
        const hidden = [safe.left - all.left, safe.top - all.top, all.right - safe.right, all.bottom - safe.bottom];
        this.measures = [width, height, ratio, ...hidden.map((side) => side * ratio)];
        this.covered = this.#turn.offsetWidth > 0;
    }

    /** @param {boolean} full */
    setFullScreen(full) {
        this.#wantsFullScreen = full;
        if (navigator.userActivation?.isActive) this.enterFullScreen();
        if (!full && document.fullscreenElement) document.exitFullscreen();
    }

    /** It asks once, so that a player who has left full screen is not put back. An iPhone has none. */
    enterFullScreen() {
        if (!this.#wantsFullScreen || !document.fullscreenEnabled) return;
        this.#wantsFullScreen = false;
        const orientation = /** @type {{lock?(way: string): Promise<void>}} */ (screen.orientation);
        document.documentElement.requestFullscreen({ navigationUI: 'hide' })
            .then(() => orientation.lock?.('landscape')).catch(() => {});
    }
}
