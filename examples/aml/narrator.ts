import { inspect } from 'node:util';
import type { Client, ContextVersion, Feed } from 'casegate/client';
import type { Risk } from './casegate.config';
import { StandingDocument } from './generated/graphql';

interface Context extends Record<string, unknown> {
  risk?: Risk;
}

/** Follows one case through `contextChanged`, and says what happens in it. */
export class Narrator {
  private readonly versions: Feed<ContextVersion<Context>>;

  constructor(
    private readonly client: Client,
    readonly caseId: string,
    private readonly say: (line: string) => void,
  ) {
    // From before the first version, since workers may have written already.
    this.versions = client.watchContext<Context>(caseId, { after: { version: 0, context: {} } });
  }

  /** Tells each change of the context, up to the one that satisfies `holds` or else to the end of the case. */
  async tellChanges(holds: (context: Context) => boolean = () => false): Promise<void> {
    for (let next = await this.versions.next(); !next.done; next = await this.versions.next()) {
      const { version, binding, actor, patch, context } = next.value;
      const keys = new Set(patch.map(({ path }) => path.split('/')[1] ?? ''));
      // Keys with an underscore are the engine's own records.
      for (const key of [...keys].filter((name) => !name.startsWith('_'))) {
        this.say(`  v${version}`.padEnd(7) + (binding ?? actor.id).padEnd(10) + `${key} = ${brief(context[key])}`);
      }
      if (holds(context)) return;
    }
  }

  async tellStanding(): Promise<void> {
    const { case: found } = await this.client.request(StandingDocument, { id: this.caseId });
    if (!found) throw new Error(`The case ${this.caseId} is gone.`);
    this.say(`The case is ${found.status}${found.outcome ? ` (${found.outcome})` : ''}.`);
    for (const { binding, executionMode, status, invocations } of found.sessions) {
      this.say(`  Session ${binding} (${executionMode}) is ${status}; inputs handled: ${invocations}`);
    }
  }
}

function brief(value: unknown): string {
  const text = inspect(value, { depth: 0, breakLength: Infinity, compact: true });
  return text.length > 80 ? `${text.slice(0, 77)}...` : text;
}
