/** Has the whole site kept for playing offline. Where that cannot be, as on plain HTTP, it still plays online. */
export function keepOffline() {
    navigator.serviceWorker?.register('worker.js').then((registration) => registration.update()).catch(() => {});
}
