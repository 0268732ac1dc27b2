import { isSecret } from '../../api/guards.ts';
import { type Api, json, jsonBody, refused } from '../../api/route.ts';
import { Refusal } from '../../refusal.ts';
import { WORKSPACE } from '../../store/open-store.ts';
import type { Accounts } from '../accounts.ts';
import { credentialIn } from '../guard.ts';
import type { SignedIn } from '../people.ts';
import {
  acceptance,
  account,
  claimRequest,
  credentials,
  invitationOffer,
  invitationSecret,
  newSession,
  type Person,
  passwordChange,
  serverAccess,
} from '../schemas.ts';

/** The ways in, and a person's own account. */
export function addSessionRoutes(api: Api, accounts: Accounts): void {
  const responses = { 200: json(newSession, 'A session'), ...refused };

  api.openapi(
    {
      method: 'get',
      path: '/api/access',
      summary: 'Ask whether this server has accounts',
      security: [],
      responses: { 200: json(serverAccess, 'How to get in'), ...refused },
    },
    async (context) => context.json({ accounts: await accounts.state() }, 200),
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/claim',
      summary: "Make the first account, the operator's, whose workspace has all the data so far",
      security: [],
      request: { body: jsonBody(claimRequest) },
      responses,
    },
    async (context) => {
      const { token: given, ...enrolment } = context.req.valid('json');
      const people = await accounts.people();
      const claimed = new Refusal('forbidden', 'This server has been claimed. Sign in, or ask for an invitation.');
      if ((await accounts.state()) === 'claimed') throw claimed;
      if (![accounts.options.token, accounts.options.signInCode].some((secret) => isSecret(given, secret)))
        throw new Refusal('wrong_credentials', "This is not the server's token. Open the URL that Mortise printed.");
      const { token } = await people.enrol(enrolment, async ({ id, name }) => {
        if (!(await accounts.members.createWorkspace(name, id, WORKSPACE))) throw claimed;
      });
      accounts.announceChange();
      return context.json({ token, workspace: WORKSPACE }, 200);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/session',
      summary: 'Sign in with a password',
      security: [],
      request: { body: jsonBody(credentials) },
      responses,
    },
    async (context) => {
      const { token } = await (await accounts.people()).signIn(context.req.valid('json'));
      return context.json({ token }, 200);
    },
  );

  api.openapi(
    {
      method: 'delete',
      path: '/api/session',
      summary: 'Sign out',
      responses: { 204: { description: 'The session has ended' }, ...refused },
    },
    async (context) => {
      await (await accounts.people()).signOut(credentialIn(context));
      accounts.announceChange(context.var.caller.person?.id);
      return context.body(null, 204);
    },
  );

  api.openapi(
    {
      method: 'get',
      path: '/api/account',
      summary: 'See who you are, and your workspaces',
      responses: { 200: json(account, 'Your account'), ...refused },
    },
    async (context) => {
      const [{ isOperator }, person] = [context.var.caller, context.var.caller.person as Person];
      return context.json({ ...person, isOperator, workspaces: await accounts.members.workspacesOf(person.id) }, 200);
    },
  );

  api.openapi(
    {
      method: 'put',
      path: '/api/account/password',
      summary: 'Change your password, which ends all your sessions and starts a new one',
      request: { body: jsonBody(passwordChange) },
      responses,
    },
    async (context) => {
      const { current, password } = context.req.valid('json');
      const signedIn: SignedIn = { person: context.var.caller.person as Person, token: credentialIn(context) };
      const token = await (await accounts.people()).changePassword(signedIn, current, password);
      accounts.announceChange(signedIn.person.id);
      return context.json({ token }, 200);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/invitations/preview',
      summary: 'See what an invitation offers',
      security: [],
      request: { body: jsonBody(invitationSecret) },
      responses: { 200: json(invitationOffer, 'The offer'), ...refused },
    },
    async (context) => {
      const { workspace, role, by } = await accounts.grants.findInvitation(context.req.valid('json').secret);
      return context.json({ workspace, role, by }, 200);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/invitations/accept',
      summary: 'Join a workspace, with a new account, an existing one, or your session',
      security: [],
      request: { body: jsonBody(acceptance) },
      responses,
    },
    async (context) => {
      const { secret, account: enrolment } = context.req.valid('json');
      const [invitation, people] = [await accounts.grants.findInvitation(secret), await accounts.people()];
      const admit = ({ id }: Person): Promise<void> => accounts.grants.accept(invitation, id);
      const workspace = invitation.workspaceId;
      if (enrolment) return context.json({ token: (await people.enrol(enrolment, admit)).token, workspace }, 200);
      const token = credentialIn(context);
      const person = await people.find(token);
      if (!person) throw new Refusal('not_signed_in', 'Sign in first, or send `account`.');
      await admit(person);
      return context.json({ token, workspace }, 200);
    },
  );
}
