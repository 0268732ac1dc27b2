import { Problem, useAttempt } from '@mortise/chat';
import type { Grant, NewGrant, Role } from '@mortise/server/api';
import { Trash2 } from 'lucide-react';
import { type FormEvent, type ReactNode, useCallback, useState } from 'react';
import type { Api } from '../api/api.ts';
import { Button, IconButton } from '../controls/buttons.tsx';
import { CopyField } from '../controls/copy-field.tsx';
import { Time } from '../controls/time.tsx';
import { useLoaded } from '../controls/use-loaded.ts';
import { useText } from '../preferences/preferences.ts';
import { RoleSelect } from './role-select.tsx';
import { useAccountText } from './text.ts';

/** Invitations or API tokens: make one, copy it once, and revoke it. `most` is the strongest role on offer. */
export function GrantList({ api, kind, most }: { api: Api; kind: 'invitations' | 'tokens'; most: Role }): ReactNode {
  const [{ [kind]: text, roles, revoke }, common] = [useAccountText(), useText()];
  const load = useCallback(() => api.json<{ items: Grant[] }>('GET', `/${kind}`), [api, kind]);
  const { value, failure, reload } = useLoaded(load);
  const attempt = useAttempt();
  const [made, setMade] = useState<NewGrant>();
  const make = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = event.currentTarget;
    void attempt.run(async () => {
      setMade(await api.json<NewGrant>('POST', `/${kind}`, Object.fromEntries(new FormData(form))));
      form.reset();
      reload();
    });
  };
  const remove = async (id: string): Promise<void> => {
    await api.request('DELETE', `/${kind}/${id}`);
    if (id === made?.id) setMade(undefined);
    reload();
  };

  return (
    <div className="stack grants">
      <form onSubmit={make}>
        <input
          className="field"
          name="name"
          aria-label={text.purpose}
          placeholder={text.purpose}
          autoComplete="off"
          maxLength={80}
          required
        />
        <RoleSelect name="role" most={most} defaultValue={most === 'viewer' ? most : 'editor'} />
        <Button type="submit" tone="primary" busy={attempt.busy}>
          {text.make}
        </Button>
      </form>
      {made && (
        <div className="made" role="status">
          <CopyField
            key={made.id}
            label={text.secret}
            url={kind === 'tokens' ? made.secret : `${location.origin}/#invite=${made.secret}`}
          />
          <small>{text.once}</small>
        </div>
      )}
      {attempt.failure && <Problem title={common.notSaved} detail={attempt.failure} />}
      {failure && <Problem title={common.notLoaded} detail={failure} />}
      {value?.items.length === 0 && <p className="entry-note">{text.none}</p>}
      <ul className="people">
        {value?.items.map(({ id, name, role, by, createdAt }) => (
          <li key={id}>
            <div>
              <strong className="truncated">{name}</strong>
              <small className="truncated">
                {by} · <Time at={createdAt} />
              </small>
            </div>
            <small>{roles[role]}</small>
            <IconButton icon={Trash2} label={revoke(name)} onClick={() => attempt.run(() => remove(id))} />
          </li>
        ))}
      </ul>
    </div>
  );
}
