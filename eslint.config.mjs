import js from '@eslint/js';
import globals from 'globals';

export default [
    { ignores: ['build/', 'out/'] },
    js.configs.recommended,
    { files: ['server/page/*.js'], languageOptions: { globals: globals.browser } },
    { files: ['tests/browser/*.mjs'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
