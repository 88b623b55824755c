import { existsSync, readFileSync } from 'node:fs';
import { runNode } from './node.mjs';

const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {});

/** Runs `npm ci`, unless npm's record of node_modules already matches the lock file. */
export function install() {
  const installed = packagesIn('node_modules/.package-lock.json');
  const current = Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
  if (current) return;
  console.error('Installing dependencies...');
  // Nothing here needs an install script, and the build that `prepare` would run comes next anyway.
  runNode([process.env.npm_execpath, 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}
