import { CasegateError, messageOf } from '../common/errors';

export interface ClientOptions {
  /** The server's origin, or its `/graphql` address. */
  url: string;
  /** A function is asked before each request and each connection, so it should cache its token. */
  token?: string | (() => string | Promise<string>);
  /** Who to be on a server in local mode. */
  user?: string;
  groups?: readonly string[];
}

/** Where the server is, and how the caller is named to it. */
export class Endpoint {
  readonly url: string;

  constructor(private readonly options: ClientOptions) {
    this.url = graphqlUrl(options.url);
  }

  /** Whether asking again might give another token. */
  get refreshes(): boolean {
    return typeof this.options.token === 'function';
  }

  async headers(): Promise<Record<string, string>> {
    const { user, groups } = this.options;
    return {
      ...(await this.authorization()),
      ...(user && { 'x-user': encodeURIComponent(user) }),
      ...(groups?.length && { 'x-groups': groups.map(encodeURIComponent).join(',') }),
    };
  }

  async connectionParams(): Promise<Record<string, unknown>> {
    return { ...(await this.authorization()), 'x-user': this.options.user, 'x-groups': this.options.groups };
  }

  private async authorization(): Promise<{ authorization?: string }> {
    const token = (await this.token())?.trim();
    if (!token) return {};
    // fetch would refuse it too, but as a network failure that quotes the token.
    if (/[^!-~]/.test(token)) {
      throw new CasegateError('UNAUTHENTICATED', 'The token holds a space or a special character. Pass the JWT alone.');
    }
    return { authorization: `Bearer ${token}` };
  }

  private async token(): Promise<string | undefined> {
    const { token } = this.options;
    try {
      return typeof token === 'function' ? await token() : token;
    } catch (error) {
      // Tokens usually come over the same network that has just dropped, so this is worth retrying.
      if (error instanceof CasegateError) throw error;
      throw new CasegateError('UNAVAILABLE', `The token function failed: ${messageOf(error)}`);
    }
  }
}

function graphqlUrl(address: string): string {
  const page = (globalThis as { location?: { href: string } }).location?.href;
  const url = address && URL.canParse(address, page) ? new URL(address, page) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new CasegateError('BAD_USER_INPUT', `"${address}" is not a server's URL. Start it with http:// or https://.`);
  }
  return `${url.origin}${url.pathname.replace(/(\/graphql)?\/?$/, '')}/graphql${url.search}`;
}
