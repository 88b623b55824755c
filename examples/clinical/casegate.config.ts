// These workers are plain rules about a made-up drug, and no guide to dosing. Neither calls an outside service.
import { defineConfig, defineWorker } from 'casegate';

interface Reading {
  patient: string;
  prescription: { drug: string; doseMg: number };
  level: { measured: number; target: number };
}

const adviser = defineWorker<Reading>({
  name: 'dose-adviser',
  capabilities: ['suggest-dose'],
  run: ({ input: { patient, prescription, level } }) => ({
    output: {
      patient,
      drug: prescription.drug,
      doseMg: Math.ceil((prescription.doseMg * level.target) / level.measured),
    },
  }),
});

// A real one would give the key to the records system, so that a retry makes no second entry.
const clerk = defineWorker<{ order: { doseMg: number } }>({
  name: 'chart-clerk',
  capabilities: ['update-chart'],
  run: ({ input: { order }, idempotencyKey }) => ({ output: { doseMg: order.doseMg, reference: idempotencyKey } }),
});

export default defineConfig({ workers: [adviser, clerk] });
