// Usage: npm run demo [-- ADDRESS]. Without an address, it starts a server of its own.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createCasegate } from 'casegate';
import config from './casegate.config';
import { playStory } from './story';

const read = (path: string): string => readFileSync(join(__dirname, path), 'utf8');
const play = (url: string): Promise<void> => playStory({ url, say: console.log });

async function playOnOwnServer(): Promise<void> {
  console.log('Starting a server and its PostgreSQL in a temporary folder.');
  const dataDir = mkdtempSync(join(tmpdir(), 'casegate-demo-'));
  try {
    const casegate = await createCasegate({
      ...config,
      definitions: [read('definitions/aml-investigation.yaml')],
      policies: [read('policies/aml-reporting.yaml')],
      dataDir,
      logLevel: 'warn',
    });
    await casegate
      .listen({ port: 0 })
      .then(({ url }) => play(url))
      .finally(() => casegate.close());
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
}

const address = process.argv[2];
(address ? play(address) : playOnOwnServer()).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
