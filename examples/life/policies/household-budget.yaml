name: household-budget
rules:
  - actionType: household.purchase
    # A purchase with no amount is held too.
    when: (.action.parameters.amount // infinite) > 100
    reason: An adult must agree to spending over 100
    candidateGroups: [household-adults]
    expiresIn: P3D
