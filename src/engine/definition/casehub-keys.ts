import type { MappingRules } from '../document/shape';

const words = (text: string): string[] => text.trim().split(/\s+/);

/** The keys of casehub's format that we lack, by where they appear. */
export const CASEHUB_KEYS = {
  definition: {
    ignored: words('contextType definitions signals labelRules episodic use context semanticData layers'),
    unsupported: words('inboundMappings'),
  },
  spec: {
    ignored:
      words(`cbr cbrConfig memoryRetrieval reflection monitoring routingSignalWeights agentRouting humanTaskRouting
      candidateMatching`),
    unsupported: words(`authorization channels decompositionStrategy defaultQuorum goapActions adaptation
      humanTaskContextConstraints humanTaskWorkloadConstraint implementationRouting maxAdaptations
      maxConcurrentDispatches maxDecompositionDepth planningConstraints portfolioConfig recoveryPolicy
      watchdogPolicy workerServiceAccountIds`),
  },
  capability: { ignored: words('cognitiveDemand prerequisites') },
  worker: {
    ignored: words('contextType outputType cost effect softDependency agentDescriptor definitionRef'),
    unsupported: words('agent a2a mcp react do sequence forEach serviceAccountId'),
  },
  milestone: { ignored: words('entryCriteria slaDuration slaStartFrom') },
  binding: {
    ignored: words('permissionIntent replanAfter'),
    unsupported: words(`requires judgment signal compensatedBy compensation compensationOrder consumes produces
      contingency exchangeProjection`),
  },
  trigger: { unsupported: words('cloudEvent') },
  contextChange: { unsupported: words('listenLayer') },
  humanTask: {
    ignored: words('payloadType resolutionType types'),
    unsupported: words('templateRef claimDeadlineHours'),
  },
} satisfies Record<string, MappingRules>;
