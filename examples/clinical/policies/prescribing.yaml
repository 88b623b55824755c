name: prescribing
rules:
  - actionType: dose.change
    reason: A physician must approve a dose change
    candidateGroups: [physicians]
    amendable: true
    expiresIn: PT8H
    escalate: { after: PT2H, to: on-call-physicians }
    evidence: .context | { patient, prescription, level }

  - actionType: dose.change
    when: (.action.parameters.doseMg // infinite) > .context.prescription.doseMg * 1.5
    reason: A pharmacist must check a rise of more than half
    candidateGroups: [pharmacists]
    amendable: true
    expiresIn: PT8H
