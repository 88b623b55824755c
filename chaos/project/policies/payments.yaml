name: payments
rules:
  - actionType: pay
    reason: Two people from finance agree to every payment
    candidateGroups: [finance]
    approvals: 2
