import { ApolloProvider, useQuery, useReactiveVar } from '@apollo/client/react';
import { useEffect, type ReactNode } from 'react';
import { anonymousClient, type Connection } from '../api/connection';
import { MeDocument, ServerDocument } from '../generated/graphql';
import { connectionVar, resumeSession, SessionContext } from '../session/session';
import { TokenForm } from '../session/token-form';
import { Dialog } from '../ui/dialog';
import { Failure, Loading } from '../ui/states';
import { Shell } from './shell';
import { Wordmark } from './top-bar';

export function App(): ReactNode {
  const { data, error, refetch } = useQuery(ServerDocument, { client: anonymousClient });
  const localMode = data?.server.localMode;
  const connection = useReactiveVar(connectionVar);

  useEffect(() => {
    if (localMode !== undefined) resumeSession(localMode);
  }, [localMode]);

  if (connection && localMode !== undefined) {
    return (
      <ApolloProvider client={connection.client}>
        <Connected connection={connection} localMode={localMode} />
      </ApolloProvider>
    );
  }
  if (localMode === false) return <SignIn refused={false} />;
  return <Doorstep>{error ? <Failure error={error} retry={refetch} /> : <Loading />}</Doorstep>;
}

function Connected({ connection, localMode }: { connection: Connection; localMode: boolean }): ReactNode {
  const { data, previousData, error, refetch } = useQuery(MeDocument);
  const health = useReactiveVar(connection.health);
  const me = (data ?? previousData)?.me;

  if (!me && health === 'refused') return <SignIn refused />;
  if (!me) return <Doorstep>{error ? <Failure error={error} retry={refetch} /> : <Loading />}</Doorstep>;
  return (
    <SessionContext value={{ me, localMode }}>
      {/* Another person starts afresh. The same one with a new token keeps what they were typing. */}
      <Shell key={JSON.stringify(me)} health={health} />
      {health === 'refused' && (
        <Dialog title="Sign in again" onClose={() => location.reload()}>
          <TokenForm refused />
        </Dialog>
      )}
    </SessionContext>
  );
}

function SignIn({ refused }: { refused: boolean }): ReactNode {
  return (
    <Doorstep>
      <h1>Sign in</h1>
      <TokenForm refused={refused} />
    </Doorstep>
  );
}

function Doorstep({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="doorstep">
      <title>Casegate</title>
      <Wordmark />
      {children}
    </main>
  );
}
