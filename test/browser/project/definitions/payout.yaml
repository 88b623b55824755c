namespace: bank
name: payout
version: 1.0.0
title: Customer payout
summary: Proposes a payment, and makes it once it is approved.
spec:
  startSchema:
    type: object
    required: [request]
    examples:
      - request: { payee: Example Ltd, amount: 250 }
  capabilities:
    - { name: propose, inputProjection: '{ request }' }
    - { name: pay, inputProjection: '{ order }' }
    - { name: apologise, inputProjection: '{ reason: .actionGateRejected.resolution }' }
  bindings:
    - name: propose
      when: .request != null
      capability: propose
      producedKeys: [order]
    - name: pay
      when: .order != null and .hold != true
      capability: pay
      producedKeys: [receipt]
    - name: apologise
      when: .actionGateRejected != null
      capability: apologise
      producedKeys: [apology]
  milestones:
    - { name: ordered, condition: .order != null }
  goals:
    - { name: paid, kind: success, condition: .receipt != null }
  completion:
    success: { allOf: [paid] }
