import { rm } from 'node:fs/promises';

export default async function teardown() {
  if (!globalThis.testPostgres) return;
  await globalThis.testPostgres.database.stop();
  await rm(globalThis.testPostgres.folder, { recursive: true });
}
