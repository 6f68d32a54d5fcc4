/** In the order of the standard mapping. The triggers are analogue controls. */
const buttonNames = ['A', 'B', 'X', 'Y', 'LB', 'RB', '', '', 'Back', 'Start', 'Left Stick', 'Right Stick', 'Up', 'Down', 'Left', 'Right'];

/** @typedef {{buttons: boolean[], analogs: number[]}} State */

/** Browsers give a pad's state, and the engine takes its changes. */
export class Pads {
    #send;
    /** @type {Map<number, State>} */
    #before = new Map();

    /** @param {(event: import('./host.js').HostEvent) => void} send */
    constructor(send) {
        this.#send = send;
    }

    poll() {
        const pads = connectedPads();
        for (const index of this.#before.keys()) {
            if (pads.some((pad) => pad.index === index)) continue;
            this.#before.delete(index);
            this.#send({ kind: 'padRemoved', numbers: [index] });
        }
        for (const { index, axes: [leftX = 0, leftY = 0, rightX = 0, rightY = 0], buttons } of pads) {
            const before = this.#before.get(index);
            const now = {
                buttons: buttonNames.map((name, i) => name !== '' && Boolean(buttons[i]?.pressed)),
                analogs: [leftX, -leftY, rightX, -rightY, buttons[6]?.value ?? 0, buttons[7]?.value ?? 0],
            };
            for (const [i, down] of now.buttons.entries()) {
                if (down !== (before?.buttons[i] ?? false))
                    this.#send({ kind: down ? 'keyDown' : 'keyUp', name: `Pad ${buttonNames[i]}`, numbers: [index] });
            }
            for (const [i, value] of now.analogs.entries()) {
                if (value !== (before?.analogs[i] ?? 0)) this.#send({ kind: 'analogMoved', numbers: [index, i, value] });
            }
            this.#before.set(index, now);
        }
    }
}

function connectedPads() {
    try {
        return navigator.getGamepads().filter((pad) => pad !== null);
    } catch {
        return []; // a page on plain HTTP, or in another's frame, may not ask
    }
}
