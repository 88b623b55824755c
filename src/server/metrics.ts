import { Counter, Gauge, Registry } from 'prom-client';

/** What only the transport knows. It has a registry of its own, as one runtime can listen more than once. */
export class ServerMetrics {
  readonly registry = new Registry();
  private readonly errors = new Counter({
    name: 'casegate_server_errors_total',
    help: 'Errors sent to callers, by code.',
    labelNames: ['code'],
    registers: [this.registry],
  });

  countError(code: string): void {
    this.errors.inc({ code });
  }

  gauge(name: string, help: string, read: () => number): void {
    new Gauge({
      name: `casegate_server_${name}`,
      help,
      registers: [this.registry],
      collect() {
        this.set(read());
      },
    });
  }
}
