import { makeVar } from '@apollo/client';
import { createContext, use } from 'react';
import { connect, type Connection, type Identity } from '../api/connection';
import type { MeQuery } from '../generated/graphql';

// Kept for each tab, so that two windows can be two people and a token does not outlive its tab.
const storageKey = (localMode: boolean): string => (localMode ? 'casegate.person' : 'casegate.token');

export const connectionVar = makeVar<Connection | null>(null);

export function signIn(identity: Identity): void {
  sessionStorage.setItem(storageKey(!('token' in identity)), JSON.stringify(identity));
  connectionVar()?.close();
  connectionVar(connect(identity));
}

export function signOut(): void {
  sessionStorage.removeItem(storageKey(false));
  connectionVar()?.close();
  connectionVar(null);
}

export function resumeSession(localMode: boolean): void {
  const stored = sessionStorage.getItem(storageKey(localMode));
  if (stored) signIn(JSON.parse(stored) as Identity);
  else if (localMode) signIn({ user: 'local', groups: [] });
}

/** A member of `group` who is none of `taken`, since a person votes only once on a gate. */
export function memberOf(group: string, taken: readonly string[]): { user: string; groups: string[] } {
  let number = 1;
  while (taken.includes(`${group}-${number}`)) number++;
  return { user: `${group}-${number}`, groups: [group] };
}

export interface Session {
  me: MeQuery['me'];
  localMode: boolean;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session & { canRead: boolean; canOperate: boolean } {
  const session = use(SessionContext);
  if (!session) throw new Error('There is no session above this component.');
  const { roles } = session.me;
  const canOperate = roles.includes('operator') || roles.includes('admin');
  return { ...session, canOperate, canRead: canOperate || roles.includes('viewer') };
}
