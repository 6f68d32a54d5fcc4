const radians = Math.PI / 180;

/** The phone's attitude. With no sensor, or no permission, there are no events, and the engine uses touch. */
export class Tilt {
    #send;
    #on = false;
    #asked = false;
    /** @type {number[] | null} In the device's own axes. */
    #skyward = null;

    /** @param {(event: import('./host.js').HostEvent) => void} send */
    constructor(send) {
        this.#send = send;
    }

    /** @param {boolean} on */
    sense(on) {
        this.#on = on;
        this.#asked = false;
        this.#skyward = null;
        if (on) addEventListener('deviceorientation', this.#read);
        else removeEventListener('deviceorientation', this.#read);
    }

    /** iOS takes the question only within a tap. It fails one that came at another time, which is then asked again. */
    askPermission() {
        if (!this.#on || this.#asked || this.#skyward) return;
        this.#asked = true;
        const gate = /** @type {{requestPermission?(): Promise<string>} | undefined} */ (window.DeviceOrientationEvent);
        gate?.requestPermission?.().catch(() => (this.#asked = false));
    }

    /** Each frame, since the picture can turn while the reading stands still. */
    poll() {
        if (!this.#skyward) return;
        const [x, y, z] = this.#skyward;
        const turn = (window.orientation ?? screen.orientation.angle) * radians; // on an iPad the second is off by 90
        const [sine, cosine] = [Math.sin(turn), Math.cos(turn)];
        this.#send({ kind: 'tilted', numbers: [0, x * cosine - y * sine, x * sine + y * cosine, z] });
    }

    /**
     * The angles jump as a phone passes upright, and the vector does not.
     * @param {DeviceOrientationEvent} event
     */
    #read = ({ beta, gamma }) => {
        if (beta === null || gamma === null) return;
        const level = Math.cos(beta * radians);
        this.#skyward = [-level * Math.sin(gamma * radians), Math.sin(beta * radians), level * Math.cos(gamma * radians)];
    };
}
