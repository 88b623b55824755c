import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { JsonObject } from '../common/json';

/** A whole context now and then, so that going back in time replays only a few patches. */
@Entity('context_snapshot')
export class SnapshotRow {
  @PrimaryColumn('uuid', { name: 'case_id' }) caseId!: string;
  @PrimaryColumn('integer') version!: number;
  /** A place in the log between this version and the next. */
  @Column('integer') sequence!: number;
  @Column('jsonb') context!: JsonObject;
}
