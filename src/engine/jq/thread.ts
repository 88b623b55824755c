import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';

export interface JqRequest {
  program: string;
  inputText: string;
  timeoutMs: number;
}

export type JqReply =
  | { status: 'exited'; exitCode: number; stdout: string; stderr: string }
  | { status: 'timedOut' }
  // Out of memory or of stack, inside WebAssembly.
  | { status: 'aborted' };

/** Time to start the thread or reload jq on a busy machine. The expression's own clock runs inside the thread. */
const GRACE_MS = 10_000;

// jq-wasm loads only asynchronously and the engine is synchronous, so it lives in a thread that the engine
// waits for. The thread's code is text so that it is the same file-less script from sources and from a build.
const THREAD_SOURCE = `
  const { port, replies, modulePath, wasmPath } = require('node:worker_threads').workerData;
  const vm = require('node:vm');
  const { loadJq } = require(modulePath);
  console.log = console.error = () => {};

  const wasmModule = new WebAssembly.Module(require('node:fs').readFileSync(wasmPath));
  const context = vm.createContext({});
  const script = new vm.Script('run()');

  async function load() {
    const jq = await loadJq({ wasmModule });
    jq.raw('{"a":["b"]}', '.a | map(test("b")) | tojson');
    return jq;
  }

  let loading = load();
  port.on('message', async ({ program, inputText, timeoutMs }) => {
    const jq = await loading;
    let reply;
    try {
      context.run = () => jq.raw(inputText, ' ' + program, ['-r']);
      reply = { status: 'exited', ...script.runInContext(context, { timeout: timeoutMs }) };
    } catch (error) {
      reply = { status: error?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? 'timedOut' : 'aborted' };
    }
    port.postMessage(reply);
    Atomics.add(replies, 0, 1);
    Atomics.notify(replies, 0);
    // A run that was cut short leaves jq's memory in no known state.
    if (reply.status !== 'exited') loading = load();
  });
`;

interface Thread {
  worker: Worker;
  port: MessagePort;
  /** How many replies it has sent. */
  replies: Int32Array;
}

let thread: Thread | undefined;

/** Runs real jq with raw output, and blocks until it answers. */
export function callJq(request: JqRequest): JqReply {
  const { worker, port, replies } = (thread ??= startThread());
  const timeoutMs = Math.max(1, Math.ceil(request.timeoutMs));
  const seen = Atomics.load(replies, 0);
  port.postMessage({ ...request, timeoutMs });
  // A late notification for the previous reply can wake this wait, so the count decides.
  let waited = 'ok';
  while (waited !== 'timed-out' && Atomics.load(replies, 0) === seen) {
    waited = Atomics.wait(replies, 0, seen, timeoutMs + GRACE_MS);
  }
  const reply = receiveMessageOnPort(port);
  if (reply && Atomics.load(replies, 0) !== seen) return reply.message as JqReply;
  thread = undefined;
  void worker.terminate();
  return { status: 'timedOut' };
}

function startThread(): Thread {
  const { port1, port2 } = new MessageChannel();
  const replies = new Int32Array(new SharedArrayBuffer(4));
  const paths = { modulePath: require.resolve('jq-wasm'), wasmPath: require.resolve('jq-wasm/jq.wasm') };
  const worker = new Worker(THREAD_SOURCE, {
    eval: true,
    env: {},
    execArgv: [],
    workerData: { port: port2, replies, ...paths },
    transferList: [port2],
  });
  worker.on('error', () => {
    if (thread?.worker === worker) thread = undefined;
  });
  worker.unref();
  return { worker, port: port1, replies };
}
