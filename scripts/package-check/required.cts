// Copied into a project that has installed the package: `require` gives what `import` does, with types.
import assert from 'node:assert/strict';
import { defineWorker } from 'casegate';

// @ts-expect-error A worker needs `run`. Were the types missing, this line would pass and so fail the check.
defineWorker({ name: 'worker', capabilities: [] });

async function compare(name: string): Promise<void> {
  const imported = await import(name);
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const required = Object.entries(require(name));
  assert.ok(required.length > 0);
  for (const [key, value] of required) assert.equal(imported[key], value, `${name} does not export ${key} to import`);
}

for (const file of ['schema.graphql', 'schemas/definition.schema.json', 'schemas/policy.schema.json']) {
  require.resolve(`casegate/${file}`);
}
void Promise.all(['casegate', 'casegate/client'].map(compare));
