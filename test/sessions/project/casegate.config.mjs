import { defineConfig, definePersistentWorker, defineWorker } from 'casegate';

/** Each worker stops for good on this input, before it reports, so that the test knows where its kill lands. */
async function stallAt(input, worker) {
  if (input !== Number(process.env.STALL_AT)) return;
  console.log(`${worker} stalled`);
  await new Promise(() => {});
}

export default defineConfig({
  workers: [
    definePersistentWorker({
      name: 'collector',
      capabilities: ['collect'],
      async run({ mailbox, emit, state }) {
        const seen = state ?? [];
        for await (const input of mailbox) {
          seen.push(input);
          await stallAt(input, 'collector');
          await emit({ output: { collected: seen.length }, state: seen });
        }
      },
    }),
    defineWorker({
      name: 'lister',
      capabilities: ['list'],
      async run({ input, state }) {
        await stallAt(input, 'lister');
        return { state: [...(state ?? []), input] };
      },
    }),
  ],
});
