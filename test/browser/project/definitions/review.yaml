name: review
version: 1.0.0
title: Document review
spec:
  bindings:
    - name: review
      when: .document != null
      producedKeys: [review]
      humanTask:
        titleExpression: '"Review " + .document'
        candidateGroups: '[.team]'
        expiresInExpression: '.within // "PT8H"'
        inputMapping: '{ document }'
        outcomes: [ACCEPTED, RETURNED]
        resolutionSchema:
          type: object
          required: [score]
          properties:
            score: { type: integer, title: Score, minimum: 1, maximum: 5 }
            code: { type: string, title: Filing code, pattern: '^[A-Z]{3}$' }
            urgent: { type: boolean, title: Urgent }
            shelf: { title: Shelf, enum: [north, 7] }
            pages: { type: array, title: Pages, items: { type: integer } }
  completion:
    doneWhen: .review != null
