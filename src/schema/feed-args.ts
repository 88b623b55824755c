import { ArgsType, Field, ID, Int } from 'type-graphql';

@ArgsType()
class CaseFeedArgs {
  @Field(() => ID, { description: 'The case to follow.' })
  caseId!: string;
}

@ArgsType()
export class ContextChangedArgs extends CaseFeedArgs {
  @Field(() => Int, { nullable: true, description: 'Resumes after this version. Without it, a snapshot comes first.' })
  afterVersion?: number | null;
}

@ArgsType()
export class CaseEventsArgs extends CaseFeedArgs {
  @Field(() => Int, { defaultValue: 0, description: 'Skips the events up to this one.' })
  afterSequence!: number;
}

@ArgsType()
export class SessionChangedArgs extends CaseFeedArgs {
  @Field(() => String, { nullable: true, description: 'Follows only the sessions of the binding with this name.' })
  binding?: string | null;
}

@ArgsType()
export class IdArgs {
  @Field(() => ID, { description: 'The id of what to follow.' })
  id!: string;
}
