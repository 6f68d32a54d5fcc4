import { keepOffline } from './offline.js';

const install = /** @type {HTMLElement} */ (document.getElementById('install'));

addEventListener('beforeinstallprompt', (event) => {
    install.hidden = false;
    install.onclick = () => {
        install.hidden = true;
        /** @type {Event & {prompt(): void}} */ (event).prompt();
    };
});
addEventListener('load', keepOffline);
