import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Every policy text that has been served, so that the log's digests can be looked up. */
@Entity('policy')
export class PolicyRow {
  @PrimaryColumn('text') digest!: string;
  @Column('text') source!: string;
}
