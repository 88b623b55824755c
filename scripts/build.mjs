// Usage: node scripts/build.mjs [server|console|graphiql]... It never installs, because installing runs it.
import { build } from './lib/build.mjs';

build(process.argv.slice(2));
