import { Refusal } from '../refusal.ts';
import { type Role, role } from './schemas.ts';

export function isAtLeast(held: Role, needed: Role): boolean {
  return role.options.indexOf(held) >= role.options.indexOf(needed);
}

export function requireRole(held: Role, needed: Role): void {
  if (isAtLeast(held, needed)) return;
  throw new Refusal('forbidden', `This needs the ${needed} role, and yours is ${held}. Ask an owner of the workspace.`);
}
