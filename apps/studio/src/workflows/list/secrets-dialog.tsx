import { Problem } from '@mortise/chat';
import type { SecretList } from '@mortise/server/workflows';
import { KeyRound, Trash2 } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import type { Api } from '../../api/api.ts';
import { Button, IconButton } from '../../controls/buttons.tsx';
import { DeleteDialog } from '../../controls/delete-dialog.tsx';
import { Dialog } from '../../controls/dialog.tsx';
import { Field, LinesField } from '../../controls/fields.tsx';
import { FormDialog } from '../../controls/form-dialog.tsx';
import { Loading, Placeholder } from '../../controls/placeholder.tsx';
import { useLoaded } from '../../controls/use-loaded.ts';
import { useText } from '../../preferences/preferences.ts';
import { useListText } from './text.ts';

const secretPath = (name: string): string => `/secrets/${encodeURIComponent(name)}`;

/** Values only ever go to the server: no route gives one back. */
export function SecretsDialog({ api, onClose }: { api: Api; onClose(): void }): ReactNode {
  const [text, common] = [useListText().secrets, useText()];
  const { value: list, failure, reload } = useLoaded(useCallback(() => api.json<SecretList>('GET', '/secrets'), [api]));
  const [editing, setEditing] = useState<Partial<SecretList['secrets'][number]>>();
  const [deleting, setDeleting] = useState<string>();

  async function save({ name = '', value, hosts = '' }: Record<string, string>): Promise<void> {
    if (!editing?.name && list?.secrets.some((secret) => secret.name === name)) throw new Error(text.taken(name));
    await api.request('PUT', secretPath(name), { value, hosts: hosts.match(/[^\s,，]+/g) ?? [] });
    reload();
  }

  return (
    <Dialog title={text.title} onClose={onClose}>
      {() => (
        <div className="stack secrets">
          <p className="secondary">{text.intro}</p>
          {failure ? <Problem title={common.notLoaded} detail={failure} /> : !list && <Loading />}
          {list?.secrets.length === 0 && <Placeholder icon={KeyRound} {...text.none} />}
          <ul>
            {list?.secrets.map((secret) => (
              <li key={secret.name}>
                <KeyRound />
                <div>
                  <code>{secret.name}</code>
                  <p>{secret.hosts.join(', ')}</p>
                </div>
                <Button data-quiet onClick={() => setEditing(secret)}>
                  {text.replace}
                </Button>
                <IconButton icon={Trash2} label={common.delete} onClick={() => setDeleting(secret.name)} />
              </li>
            ))}
          </ul>
          <div className="button-row">
            <Button tone="primary" disabled={!list} onClick={() => setEditing({})}>
              {text.add}
            </Button>
          </div>
          {editing && (
            <FormDialog title={editing.name ?? text.add} onSubmit={save} onClose={() => setEditing(undefined)}>
              <Field
                label={text.name}
                name="name"
                required
                pattern="[A-Z][A-Z0-9_]*"
                title={text.nameRule}
                placeholder="CRM_TOKEN"
                readOnly={editing.name !== undefined}
                defaultValue={editing.name}
              />
              <Field label={text.value} name="value" type="password" required />
              <LinesField
                label={text.hosts}
                name="hosts"
                required
                placeholder="api.example.com"
                defaultValue={editing.hosts?.join('\n')}
              />
            </FormDialog>
          )}
          {deleting && (
            <DeleteDialog
              name={deleting}
              detail={text.deleteDetail}
              onDelete={() => api.request('DELETE', secretPath(deleting)).then(reload)}
              onClose={() => setDeleting(undefined)}
            />
          )}
        </div>
      )}
    </Dialog>
  );
}
