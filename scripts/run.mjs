// Usage: node scripts/run.mjs ENTRY [ARGS...]. Installs and builds what is out of date, then runs ENTRY.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from './lib/build.mjs';
import { install } from './lib/install.mjs';

install();
build();

// In this process and not a child, so that signals and the exit code need no relaying.
const entry = resolve(process.argv[2]);
process.argv.splice(1, 2, entry);
await import(pathToFileURL(entry).href);
