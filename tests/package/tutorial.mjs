// Prints a shell script that does what a page tells its reader to: it runs each block that is fenced as ```sh, and types
// each ```cpp NAME into that file. Blocks fenced as ```console need a person, and are left out.
import { readFileSync } from 'node:fs';

const begun = new Set();
for (const [, language, name, text] of readFileSync(process.argv[2], 'utf8').matchAll(/^```(\w+) ?(.*)\n([^]*?)^```$/gm)) {
    if (language === 'sh') console.log(text);
    if (language !== 'cpp' || !name) continue;
    console.log(`cat ${begun.has(name) ? '>>' : '>'}${name} <<'END'\n${text}\nEND`);
    begun.add(name);
}
