/** Those that the browser keeps: reload, the address bar, full screen and its tools. */
const browsers = ['F5', 'F6', 'F11', 'F12'];

/**
 * The engine's name for a key. It ignores those that it does not have.
 * @param {string} code
 */
const nameOf = (code) => ({ Escape: 'Esc', NumpadEnter: 'Enter', Equal: 'Equals' })[code] ??
    code.replace(/^(Key|Digit|Arrow)/, '').replace(/^(Shift|Control|Alt|Bracket)(Left|Right)$/, '$2 $1').replace('Control', 'Ctrl');

/** Keys, and a real text field that stands in for the engine's, since nothing else brings a phone's keyboard. */
export class Keyboard {
    #send;
    #form = /** @type {HTMLFormElement} */ (document.getElementById('typing'));
    #field = /** @type {HTMLInputElement} */ (this.#form.querySelector('input'));
    #characters = 0;

    /** @param {(event: import('./host.js').HostEvent) => void} send */
    constructor(send) {
        this.#send = send;
        addEventListener('keydown', (event) => this.#press(event));
        addEventListener('keyup', (event) => send({ kind: 'keyUp', name: nameOf(event.code) }));
        this.#field.addEventListener('input', () => this.#retype());
        this.#form.addEventListener('submit', (event) => {
            event.preventDefault();
            this.#tap('Enter');
        });
    }

    /** @param {string | null} text Null ends the typing. */
    type(text) {
        this.#form.hidden = text === null;
        this.#field.value = text ?? '';
        this.#characters = [...this.#field.value].length;
        if (text === null) this.#field.blur();
        else this.#field.focus();
    }

    /** @param {KeyboardEvent} event */
    #press(event) {
        const typing = !this.#form.hidden && !['Escape', 'Tab'].includes(event.code);
        const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !/^(Control|Alt)/.test(event.code);
        if (typing || shortcut || browsers.includes(event.code) || event.target instanceof HTMLButtonElement) return;
        event.preventDefault();
        if (!event.repeat) this.#send({ kind: 'keyDown', name: nameOf(event.code) });
    }

    /** @param {string} name */
    #tap(name) {
        for (const kind of ['keyDown', 'keyUp']) this.#send({ kind, name });
    }

    /** All of it each time, since pasting and correcting change more than the end. */
    #retype() {
        const characters = [...this.#field.value].slice(0, 256);
        for (let i = 0; i < this.#characters; ++i) this.#send({ kind: 'typed', numbers: [0, 8] });
        for (const character of characters) this.#send({ kind: 'typed', numbers: [0, character.codePointAt(0) ?? 0] });
        this.#characters = characters.length;
    }
}
