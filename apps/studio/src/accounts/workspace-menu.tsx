import type { Membership, NewSession } from '@mortise/server/api';
import {
  Check,
  ChevronsUpDown,
  Gauge,
  KeyRound,
  Lock,
  LogOut,
  type LucideIcon,
  Pencil,
  Plus,
  Users,
} from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import type { Api } from '../api/api.ts';
import { Dialog } from '../controls/dialog.tsx';
import { Field } from '../controls/fields.tsx';
import { FormDialog } from '../controls/form-dialog.tsx';
import { keepToken, signOut } from '../sign-in/sign-in.ts';
import { PasswordField } from './entry-form.tsx';
import { GrantList } from './grant-list.tsx';
import { MemberList } from './member-list.tsx';
import { enterStudio, type Standing } from './standing.ts';
import { useAccountText } from './text.ts';
import { UsageDialog } from './usage-dialog.tsx';

type DialogName = 'members' | 'tokens' | 'usage' | 'rename' | 'create' | 'password';

/** The workspace's name at the top of the sidebar, and all that concerns people behind it. */
export function WorkspaceMenu({ api, account, workspace }: Standing & { api: Api }): ReactNode {
  const text = useAccountText();
  const menu = useId();
  const [dialog, setDialog] = useState<DialogName>();
  const onClose = (): void => setDialog(undefined);
  const isOwner = workspace.role === 'owner';
  const item = (Icon: LucideIcon, label: string, onClick: () => unknown): ReactNode => (
    <button type="button" className="sidebar-row" popoverTarget={menu} popoverTargetAction="hide" onClick={onClick}>
      <Icon />
      {label}
    </button>
  );
  const nameField = (name?: string): ReactNode => (
    <Field label={text.name} name="name" required maxLength={80} defaultValue={name} />
  );

  return (
    <>
      <button type="button" className="sidebar-row workspace-button" title={text.menu} popoverTarget={menu}>
        <span className="truncated">{workspace.name}</span>
        <ChevronsUpDown />
      </button>
      <section id={menu} popover="auto" className="workspace-menu" aria-label={text.menu}>
        <p className="truncated">{account.email}</p>
        {account.workspaces.map(({ id, name, role }) => (
          <button
            key={id}
            type="button"
            className="sidebar-row"
            aria-current={id === workspace.id || undefined}
            onClick={() => enterStudio(id)}
          >
            <Check />
            <span className="truncated">{name}</span>
            <small>{text.roles[role]}</small>
          </button>
        ))}
        {account.isOperator && item(Plus, text.newWorkspace, () => setDialog('create'))}
        <hr />
        {item(Users, text.members.title, () => setDialog('members'))}
        {item(KeyRound, text.tokens.title, () => setDialog('tokens'))}
        {item(Gauge, text.usage.title, () => setDialog('usage'))}
        {isOwner && item(Pencil, text.rename, () => setDialog('rename'))}
        <hr />
        {item(Lock, text.changePassword, () => setDialog('password'))}
        {item(LogOut, text.signOut, signOut)}
      </section>

      {dialog === 'members' && (
        <Dialog title={text.members.title} onClose={onClose}>
          {() => (
            <div className="stack">
              <MemberList {...{ api, account, workspace }} />
              {isOwner && <h3>{text.invitations.title}</h3>}
              {isOwner && <GrantList api={api} kind="invitations" most={workspace.role} />}
            </div>
          )}
        </Dialog>
      )}
      {dialog === 'tokens' && (
        <Dialog title={text.tokens.title} onClose={onClose}>
          {() => <GrantList api={api} kind="tokens" most={workspace.role} />}
        </Dialog>
      )}
      {dialog === 'usage' && <UsageDialog {...{ api, account, workspace, onClose }} />}
      {dialog === 'create' && (
        <FormDialog
          title={text.newWorkspace}
          look="narrow"
          confirm={text.create}
          onSubmit={async (values) => enterStudio((await api.json<Membership>('POST', '/workspaces', values)).id)}
          onClose={onClose}
        >
          {nameField()}
        </FormDialog>
      )}
      {dialog === 'rename' && (
        <FormDialog
          title={text.rename}
          look="narrow"
          onSubmit={(values) => api.request('PATCH', '/workspace', values).then(() => location.reload())}
          onClose={onClose}
        >
          {nameField(workspace.name)}
        </FormDialog>
      )}
      {dialog === 'password' && (
        <FormDialog
          title={text.changePassword}
          look="narrow"
          onSubmit={async (values) => {
            keepToken((await api.json<NewSession>('PUT', '/account/password', values)).token);
            location.reload();
          }}
          onClose={onClose}
        >
          <PasswordField label={text.currentPassword} name="current" />
          <PasswordField label={text.newPassword} name="password" isNew />
        </FormDialog>
      )}
    </>
  );
}
