const GATE_ENDINGS = ['actionGateApproved', 'actionGateRejected', 'actionGateExpired'];
const RECORDS = ['_gates', '_diagnostics', '_compounds', '_casegate'];

/** Context keys where the engine keeps its own records. The console plays them down. */
export const ENGINE_KEYS: ReadonlySet<string> = new Set([...GATE_ENDINGS, ...RECORDS]);
