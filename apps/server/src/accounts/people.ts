import { createHmac } from 'node:crypto';
import { type Auth, type BetterAuthOptions, betterAuth } from 'better-auth';
import { isAPIError } from 'better-auth/api';
import { bearer } from 'better-auth/plugins/bearer';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { Refusal } from '../refusal.ts';
import type { Database } from '../store/tables.ts';
import type { Credentials, Enrolment, Person } from './schemas.ts';

export interface SignedIn {
  person: Person;
  token: string;
}

const SESSION_SECONDS = 30 * 24 * 3600;
/** For one email address, in one process. */
const TRIES_PER_MINUTE = 10;

/**
 * Users, passwords and sessions, which are better-auth's. Its own HTTP routes are not served, so there is no sign-up
 * but ours, and no cookie: a session is a bearer token, which a browser never sends unasked.
 */
export class People {
  private readonly auth: Auth;
  private readonly tries = new RateLimiterMemory({ points: TRIES_PER_MINUTE, duration: 60 });

  /** Sessions are signed with a key that comes from the server's token, so a new token ends them all. */
  constructor(database: Database, serverToken: string) {
    this.auth = betterAuth<BetterAuthOptions>({
      // On PostgreSQL too: this is what makes it write times as text and flags as integers.
      database: { db: database, type: 'sqlite' },
      secret: createHmac('sha256', serverToken).update('sessions').digest('base64url'),
      baseURL: 'http://localhost',
      emailAndPassword: { enabled: true },
      user: { modelName: 'auth_users' },
      session: { modelName: 'auth_sessions', expiresIn: SESSION_SECONDS },
      account: { modelName: 'auth_accounts' },
      verification: { modelName: 'auth_verifications' },
      plugins: [bearer({ requireSignature: true })],
      advanced: { database: { validateSchema: false } },
      telemetry: { enabled: false },
      logger: { disabled: true },
    });
  }

  async find(token: string): Promise<Person | undefined> {
    const found = await this.auth.api.getSession({ headers: headersFor(token) });
    return found ? personOf(found.user) : undefined;
  }

  async signIn(body: Credentials): Promise<SignedIn> {
    const { response, headers } = await this.attempt(body.email, 'The email or the password is wrong.', () =>
      this.auth.api.signInEmail({ body, returnHeaders: true }),
    );
    return { person: personOf(response.user), token: tokenIn(headers) };
  }

  /** Signs a person up or in, for `admit`. If that refuses, no new account is left behind. */
  async enrol({ name, ...credentials }: Enrolment, admit: (person: Person) => Promise<void>): Promise<SignedIn> {
    const { internalAdapter } = await this.auth.$context;
    const isNew = name !== undefined && !(await internalAdapter.findUserByEmail(credentials.email));
    const signedIn = await (isNew ? this.signUp({ name, ...credentials }) : this.signIn(credentials));
    try {
      await admit(signedIn.person);
      return signedIn;
    } catch (error) {
      await (isNew ? internalAdapter.deleteUser(signedIn.person.id) : this.signOut(signedIn.token));
      throw error;
    }
  }

  async signOut(token: string): Promise<void> {
    await this.auth.api.signOut({ headers: headersFor(token) });
  }

  /** Ends all of the person's sessions, and answers the token of a new one. */
  async changePassword({ person, token }: SignedIn, currentPassword: string, newPassword: string): Promise<string> {
    const body = { currentPassword, newPassword, revokeOtherSessions: true };
    const { headers } = await this.attempt(person.email, 'The current password is wrong.', () =>
      this.auth.api.changePassword({ body, headers: headersFor(token), returnHeaders: true }),
    );
    return tokenIn(headers);
  }

  /** Also ends all of the person's sessions. */
  async resetPassword(email: string, password: string): Promise<void> {
    const context = await this.auth.$context;
    const found = await context.internalAdapter.findUserByEmail(email);
    if (!found) throw new Error(`No account has the email ${email}.`);
    await context.internalAdapter.updatePassword(found.user.id, await context.password.hash(password));
    await context.internalAdapter.deleteUserSessions(found.user.id);
  }

  private async signUp(body: Required<Enrolment>): Promise<SignedIn> {
    const { response, headers } = await this.attempt(body.email, 'This email has an account already. Sign in.', () =>
      this.auth.api.signUpEmail({ body, returnHeaders: true }),
    );
    return { person: personOf(response.user), token: tokenIn(headers) };
  }

  private async attempt<Result>(email: string, refusal: string, work: () => Promise<Result>): Promise<Result> {
    await this.tries.consume(email).catch(() => {
      throw new Refusal('too_many_requests', 'There were too many tries for this email. Try again in a minute.');
    });
    const result = await work().catch((error) => {
      throw isAPIError(error) && error.statusCode < 500 ? new Refusal('wrong_credentials', refusal) : error;
    });
    await this.tries.delete(email);
    return result;
  }
}

function headersFor(token: string): Headers {
  return new Headers({ authorization: `Bearer ${token}` });
}

function tokenIn(headers: Headers): string {
  return headers.get('set-auth-token') as string;
}

function personOf({ id, name, email }: Person): Person {
  return { id, name, email };
}
