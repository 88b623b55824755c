import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('idempotency_key')
export class KeyRow {
  @PrimaryColumn('uuid', { name: 'case_id' }) caseId!: string;
  @PrimaryColumn('text') operation!: 'start' | 'signal';
  @PrimaryColumn('text') key!: string;
  /** A digest of the arguments that it came with. */
  @Column('text') fingerprint!: string;
}
