import { Problem, useAttempt } from '@mortise/chat';
import type { Member } from '@mortise/server/api';
import { UserMinus } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import type { Api } from '../api/api.ts';
import { IconButton } from '../controls/buttons.tsx';
import { FormDialog } from '../controls/form-dialog.tsx';
import { Loading } from '../controls/placeholder.tsx';
import { useLoaded } from '../controls/use-loaded.ts';
import { useText } from '../preferences/preferences.ts';
import { RoleSelect } from './role-select.tsx';
import type { Standing } from './standing.ts';
import { useAccountText } from './text.ts';

export function MemberList({ api, account, workspace }: Standing & { api: Api }): ReactNode {
  const [text, common] = [useAccountText(), useText()];
  const load = useCallback(() => api.json<{ members: Member[] }>('GET', '/members'), [api]);
  const { value, failure, reload } = useLoaded(load);
  const attempt = useAttempt();
  const [removing, setRemoving] = useState<Member>();
  const setRole = ({ id }: Member, role: string): unknown =>
    attempt.run(() => api.request('PATCH', `/members/${id}`, { role }).then(reload));
  if (!value) return failure ? <Problem title={common.notLoaded} detail={failure} /> : <Loading />;
  return (
    <>
      <ul className="people">
        {value.members.map((member) => (
          <li key={member.id}>
            <div>
              <strong className="truncated">
                {member.name} {member.id === account.id && <small>({text.members.you})</small>}
              </strong>
              <small className="truncated">{member.email}</small>
            </div>
            {workspace.role === 'owner' ? (
              <>
                <RoleSelect
                  aria-label={text.roleOf(member.name)}
                  value={member.role}
                  onChange={({ target }) => setRole(member, target.value)}
                />
                <IconButton
                  icon={UserMinus}
                  label={text.members.remove(member.name)}
                  onClick={() => setRemoving(member)}
                />
              </>
            ) : (
              <small>{text.roles[member.role]}</small>
            )}
          </li>
        ))}
      </ul>
      {attempt.failure && <Problem title={common.notSaved} detail={attempt.failure} />}
      {removing && (
        <FormDialog
          title={text.members.remove(removing.name)}
          look="narrow"
          tone="danger"
          confirm={text.members.confirm}
          onSubmit={() => api.request('DELETE', `/members/${removing.id}`).then(reload)}
          onClose={() => setRemoving(undefined)}
        >
          <p className="secondary">{text.members.removeDetail}</p>
        </FormDialog>
      )}
    </>
  );
}
