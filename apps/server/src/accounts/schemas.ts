import { z } from 'zod';

/** From the weakest to the strongest. */
export const role = z.enum(['viewer', 'editor', 'owner']);
export type Role = z.infer<typeof role>;

const name = z.string().trim().min(1).max(80);
const email = z.string().trim().toLowerCase().max(254).pipe(z.email('must be an email address'));
const password = z.string().max(128);
const newPassword = password.min(10, 'must be 10 characters or more');

export const serverAccess = z.object({
  accounts: z
    .enum(['none', 'unclaimed', 'claimed'])
    .describe("With `none`, the server's token opens the API. With `unclaimed`, it makes the first account."),
});
export type ServerAccess = z.infer<typeof serverAccess>;

export const credentials = z.object({ email, password });
export type Credentials = z.infer<typeof credentials>;

const enrolment = z.object({
  name: name.optional().describe('Given for a new account. Without it, the email and password are of an existing one.'),
  email,
  password: newPassword,
});
export type Enrolment = z.infer<typeof enrolment>;

export const claimRequest = enrolment.extend({
  name,
  token: z.string().trim().describe("The server's token, or the code in the URL that it printed."),
});
export const passwordChange = z.object({ current: password, password: newPassword });
export const newSession = z.object({
  token: z.string().describe('The bearer token.'),
  workspace: z.string().optional(),
});
export type NewSession = z.infer<typeof newSession>;

const person = z.object({ id: z.string(), name: z.string(), email: z.string() });
export type Person = z.infer<typeof person>;

export const membership = z.object({
  id: z.string(),
  name: z.string(),
  role,
  isOperators: z.boolean().describe("It has the data folder's tools, MCP servers and skills."),
});
export type Membership = z.infer<typeof membership>;

export const account = person.extend({ isOperator: z.boolean(), workspaces: z.array(membership) });
export type Account = z.infer<typeof account>;

export const workspaceName = z.object({ name });
export const roleChange = z.object({ role });

const member = person.extend({ role });
export type Member = z.infer<typeof member>;
export const memberList = z.object({ members: z.array(member) });

export const grantRequest = z.object({ name: name.describe('Whom or what it is for.'), role });
export type GrantRequest = z.infer<typeof grantRequest>;

const grant = grantRequest.extend({ id: z.string(), createdAt: z.number(), by: z.string() });
export type Grant = z.infer<typeof grant>;
export const grantList = z.object({ items: z.array(grant) });
export const newGrant = z.object({ id: z.string(), secret: z.string().describe('Shown only this once.') });
export type NewGrant = z.infer<typeof newGrant>;

export const invitationSecret = z.object({ secret: z.string() });
export const invitationOffer = z.object({ workspace: z.string(), role, by: z.string() });
export type InvitationOffer = z.infer<typeof invitationOffer>;
export const acceptance = invitationSecret.extend({
  account: enrolment.optional().describe('Left out by someone who is signed in.'),
});
