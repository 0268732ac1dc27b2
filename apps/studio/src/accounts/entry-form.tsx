import { Problem, useAttempt } from '@mortise/chat';
import type { NewSession } from '@mortise/server/api';
import type { FormEvent, ReactNode } from 'react';
import { Button } from '../controls/buttons.tsx';
import { Field } from '../controls/fields.tsx';
import { keepToken } from '../sign-in/sign-in.ts';
import { enterStudio } from './standing.ts';
import { useAccountText } from './text.ts';
import './accounts.css';

interface EntryFormProps {
  /** Which fields it has. */
  account?: 'new' | 'existing';
  submit: string;
  onSubmit(values: Record<string, string>): Promise<NewSession>;
  children?: ReactNode;
}

/** A form that ends in a session, and opens the studio with it. */
export function EntryForm({ account, submit, onSubmit, children }: EntryFormProps): ReactNode {
  const text = useAccountText();
  const { busy, failure, run } = useAttempt();
  const enter = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    void run(async () => {
      const { token, workspace } = await onSubmit(values);
      keepToken(token);
      // With no workspace to go to, the address may name the page that the person came for.
      if (workspace) enterStudio(workspace);
      else location.reload();
    });
  };
  return (
    <form className="stack entry-form" method="post" onSubmit={enter}>
      {children}
      {account === 'new' && <Field label={text.yourName} name="name" autoComplete="name" required maxLength={80} />}
      {account && <Field label={text.email} name="email" type="email" autoComplete="username" required />}
      {account && <PasswordField label={text.password} name="password" isNew={account === 'new'} />}
      {failure && <Problem title={text.notSignedIn} detail={failure} />}
      <Button type="submit" tone="primary" busy={busy}>
        {submit}
      </Button>
    </form>
  );
}

export function PasswordField({ isNew, ...field }: { label: string; name: string; isNew?: boolean }): ReactNode {
  const text = useAccountText();
  const kind = isNew
    ? { autoComplete: 'new-password', minLength: 10, placeholder: text.passwordHint }
    : { autoComplete: 'current-password' };
  return <Field {...field} {...kind} type="password" required />;
}
