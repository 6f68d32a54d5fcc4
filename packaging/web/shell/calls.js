/** @typedef {{status: number, body: Uint8Array, retryAfterSeconds: number}} Answer With status 0, `body` says why there is none. */

/**
 * @param {Response} response
 * @param {number} maxBytes
 * @param {(bytes: number) => void} [progress]
 */
export async function readBody(response, maxBytes, progress) {
    const reader = response.body?.getReader();
    const parts = [];
    let size = 0;
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
        size += part.value.length;
        if (size > maxBytes) {
            await reader?.cancel();
            throw new RangeError('the answer is too large');
        }
        parts.push(part.value);
        progress?.(size);
    }
    return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/**
 * @param {string} url
 * @param {Uint8Array<ArrayBuffer> | null} body
 * @param {number} maxBytes
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function call(url, body, maxBytes, signal) {
    try {
        const response = await fetch(url, { method: body ? 'POST' : 'GET', body, signal, credentials: 'omit', redirect: 'error' });
        const retryAfterSeconds = Number(response.headers.get('Retry-After')) || 0;
        return { status: response.status, body: await readBody(response, maxBytes), retryAfterSeconds };
    } catch (error) {
        const reason = error instanceof RangeError ? error.message : 'it cannot be reached';
        return { status: 0, body: new TextEncoder().encode(reason), retryAfterSeconds: 0 };
    }
}

/** The engine's `HttpCall`s, by number. */
export class Calls {
    /** @type {Map<number, {answer?: Answer, control: AbortController}>} */
    #open = new Map();
    #count = 0;

    /**
     * @param {string} url
     * @param {Uint8Array<ArrayBuffer> | null} body
     * @param {number} maxBytes
     */
    start(url, body, maxBytes) {
        const entry = { control: new AbortController() };
        const timer = setTimeout(() => entry.control.abort(), 60000);
        call(url, body, maxBytes, entry.control.signal).then((answer) => {
            clearTimeout(timer);
            Object.assign(entry, { answer });
        });
        this.#open.set(++this.#count, entry);
        return this.#count;
    }

    /** @param {number} number */
    answerOf(number) {
        return this.#open.get(number)?.answer;
    }

    /** @param {number} number */
    end(number) {
        this.#open.get(number)?.control.abort();
        this.#open.delete(number);
    }
}
