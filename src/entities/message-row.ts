import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Json } from '../common/json';

/** An unacknowledged message of a PERSISTENT session. */
@Entity('mailbox_message')
export class MessageRow {
  @PrimaryColumn('uuid', { name: 'case_id' }) caseId!: string;
  @PrimaryColumn('integer') session!: number;
  @PrimaryColumn('integer') sequence!: number;
  @Column('integer', { name: 'context_version' }) contextVersion!: number;
  @Column('integer') bytes!: number;
  @Column('json') input!: Json;
}
