import js from '@eslint/js';
import globals from 'globals';

const given = (...names) => Object.fromEntries(names.map((name) => [name, 'readonly']));
const emscripten = given('addToLibrary', 'AL', 'HEAPF32', 'HEAPF64', 'HEAPU8', 'Module', 'stringToUTF8', 'UTF8ToString');

export default [
    { ignores: ['build/', 'out/'] },
    js.configs.recommended,
    { files: ['server/page/*.js', 'packaging/web/shell/*.js', 'scripts/*/*.js'], languageOptions: { globals: globals.browser } },
    { files: ['packaging/web/worker/*.js'], languageOptions: { globals: { ...globals.serviceworker, ...given('release') } } },
    { files: ['packaging/web/*.mjs', 'bench/*.mjs', 'scripts/*/*.mjs'], languageOptions: { globals: globals.node } },
    { files: ['src/platform/*.js'], languageOptions: { globals: emscripten } },
    { files: ['src/sockets/*.js'], languageOptions: { globals: { ...emscripten, ...globals.browser } } },
    { files: ['tests/*/*.mjs'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
