import { spawnSync } from 'node:child_process';

/** Runs a Node program, and exits if it fails. Its output goes to standard error, clear of what the caller prints. */
export function runNode(args, env = {}) {
  const { status } = spawnSync(process.execPath, args, { stdio: ['ignore', 2, 2], env: { ...process.env, ...env } });
  if (status !== 0) process.exit(status ?? 1);
}
