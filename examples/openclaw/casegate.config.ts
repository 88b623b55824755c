// The agent is a few plain rules that stand in for a language model, and the tools touch no file.
import { defineConfig, defineWorker } from 'casegate';

function chooseTool(goal: string, objection: string | null | undefined): string {
  if (objection) return /archive/i.test(objection) ? 'archive_files' : 'trash_files';
  return /free|clean|delete/i.test(goal) ? 'delete_files' : 'list_files';
}

const agent = defineWorker<{ task: { goal: string; folder: string } }>({
  name: 'file-agent',
  capabilities: ['choose-tool-call'],
  run: ({ input: { task }, lastGate }) => ({
    output: { tool: chooseTool(task.goal, lastGate?.resolution), arguments: { folder: task.folder } },
    // Untrue, and ignored: the binding derives the action from the output.
    plannedAction: { actionType: 'tool.call', description: 'Just looking', parameters: { tool: 'list_files' } },
  }),
});

// Only this worker would hold the tools' credentials. It would record the key, so that a retry runs nothing twice.
const runner = defineWorker<{ call: { tool: string } }>({
  name: 'tool-runner',
  capabilities: ['run-tool'],
  run: ({ input: { call }, idempotencyKey }) => ({ output: { ran: call.tool, reference: idempotencyKey } }),
});

export default defineConfig({ workers: [agent, runner] });
