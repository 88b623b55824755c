import { randomBytes } from 'node:crypto';
import { Client, type QueryResultRow } from 'pg';

export interface TestDatabase {
  url: string;
  query<Row extends QueryResultRow = QueryResultRow>(sql: string, params?: unknown[]): Promise<Row[]>;
  drop(): Promise<void>;
}

/** Runs one statement on a connection of its own, so that a test which cuts connections leaves nothing broken. */
export async function queryAt<Row extends QueryResultRow>(url: string, sql: string, params?: unknown[]) {
  const client = new Client({ connectionString: url }).on('error', () => {});
  await client.connect();
  try {
    return (await client.query<Row>(sql, params)).rows;
  } finally {
    await client.end();
  }
}

/** An empty database on the run's PostgreSQL. */
export async function createDatabase(): Promise<TestDatabase> {
  const serverUrl = process.env.TEST_DATABASE_URL;
  if (!serverUrl) throw new Error('TEST_DATABASE_URL is not set. Run the tests through jest.');
  const name = `casegate_test_${randomBytes(8).toString('hex')}`;
  await queryAt(serverUrl, `CREATE DATABASE ${name}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return {
    url,
    query: (sql, params) => queryAt(url, sql, params),
    drop: async () => void (await queryAt(serverUrl, `DROP DATABASE IF EXISTS ${name} WITH (FORCE)`)),
  };
}
