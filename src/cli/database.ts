import { runningEmbeddedUrl, startEmbedded } from '../store/embedded';

/** Runs `work` on the database that `serve` would use, whether or not a server is running on it. */
export async function withDatabase(
  { databaseUrl, dataDir }: { databaseUrl: string | undefined; dataDir: string },
  work: (url: string) => Promise<unknown>,
): Promise<void> {
  const url = databaseUrl ?? (await runningEmbeddedUrl(dataDir));
  const database = url === null ? await startEmbedded(dataDir) : { url, stop: undefined };
  try {
    await work(database.url);
  } finally {
    await database.stop?.();
  }
}
