/** `WAITING_AT_GATE` as "Waiting at gate". */
export function sentence(constant: string): string {
  return constant.charAt(0) + constant.slice(1).toLowerCase().replaceAll('_', ' ');
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

const either = new Intl.ListFormat('en', { type: 'disjunction' });

export function candidatesOf(item: { candidateGroups: string[]; candidateUsers: string[] }): string {
  return either.format([...item.candidateGroups, ...item.candidateUsers]);
}

/** A display name comes with its id, because only the id is unique. */
export function nameOf(actor: { id: string; name?: string | null }): string {
  return actor.name ? `${actor.name} (${actor.id})` : actor.id;
}

export function titleOf(definition: { name: string; title?: string | null }): string {
  return definition.title ?? definition.name;
}

/** The end of an id, since ids that are made from the time all start alike. */
export function shortId(id: string): string {
  return id.slice(-8);
}
