const worker = (name, run) => ({ name, capabilities: [name], run });
const failedOnce = new Set();

export default {
  workers: [
    worker('propose', ({ input: { request } }) => ({
      output: { order: { payee: request.payee, amount: request.amount } },
      plannedAction: {
        actionType: 'payment.send',
        description: `Pay ${request.payee}`,
        parameters: { amount: request.amount },
      },
    })),
    worker('pay', ({ input }) => ({ output: { receipt: { paid: input.order.amount } } })),
    worker('apologise', ({ input }) => ({ output: { apology: input.reason } })),
    worker('tally', ({ input, state }) => {
      const sum = (state?.sum ?? 0) + input.reading;
      return { output: { total: sum }, state: { sum } };
    }),
    worker('calibrate', ({ caseId }) => {
      if (failedOnce.has(caseId)) return { output: { offset: 3 } };
      failedOnce.add(caseId);
      throw new Error('The probe is cold');
    }),
  ],
};
