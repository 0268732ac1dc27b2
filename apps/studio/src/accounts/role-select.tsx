import type { Role } from '@mortise/server/api';
import type { ComponentProps, ReactNode } from 'react';
import { useAccountText } from './text.ts';

const ROLES: Role[] = ['viewer', 'editor', 'owner'];

export function RoleSelect({ most = 'owner', ...select }: ComponentProps<'select'> & { most?: Role }): ReactNode {
  const text = useAccountText();
  return (
    <select className="field role-select" aria-label={text.role} {...select}>
      {ROLES.slice(0, ROLES.indexOf(most) + 1).map((role) => (
        <option key={role} value={role}>
          {text.roles[role]}
        </option>
      ))}
    </select>
  );
}
