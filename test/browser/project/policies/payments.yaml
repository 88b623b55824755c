name: payments
rules:
  - actionType: payment.send
    reason: Every payment needs a sign-off
    candidateGroups: '[.context.request.team // "finance"]'
    amendable: true
  - actionType: payment.send
    when: .action.parameters.amount >= 10000
    reason: A large payment needs two from treasury
    candidateGroups: [treasury]
    approvals: 2
    reversible: false
    amendable: true
