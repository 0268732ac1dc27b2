import type { Account, InvitationOffer } from '@mortise/server/api';
import { type ReactNode, useCallback, useState } from 'react';
import { Api } from '../api/api.ts';
import { Button } from '../controls/buttons.tsx';
import { Choice } from '../controls/choice.tsx';
import { Field } from '../controls/fields.tsx';
import { Loading } from '../controls/placeholder.tsx';
import { useLoaded } from '../controls/use-loaded.ts';
import { Screen } from '../shell/screen.tsx';
import { inAddress, keptToken, signOut } from '../sign-in/sign-in.ts';
import { EntryForm } from './entry-form.tsx';
import { enterStudio } from './standing.ts';
import { useAccountText } from './text.ts';

export function SignInScreen(): ReactNode {
  const { signIn: text } = useAccountText();
  return (
    <Screen title={text.title} detail={text.detail}>
      <EntryForm
        account="existing"
        submit={text.submit}
        onSubmit={(values) => new Api().json('POST', '/session', values)}
      />
      <p className="entry-note">{text.forgotten}</p>
    </Screen>
  );
}

export function ClaimScreen(): ReactNode {
  const { claim: text } = useAccountText();
  const token = inAddress('code');
  return (
    <Screen title={text.title} detail={text.detail}>
      <EntryForm
        account="new"
        submit={text.submit}
        onSubmit={(values) => new Api().json('POST', '/claim', { token, ...values })}
      >
        {token === null && <Field label={text.token} name="token" placeholder={text.tokenHint} required />}
      </EntryForm>
    </Screen>
  );
}

export function InvitationScreen({ secret }: { secret: string }): ReactNode {
  const { invitation: text, roles } = useAccountText();
  const load = useCallback(async () => {
    const api = new Api(keptToken());
    const offer = await api.json<InvitationOffer>('POST', '/invitations/preview', { secret });
    return { api, offer, account: await api.json<Account>('GET', '/account').catch(() => undefined) };
  }, [secret]);
  const { value, failure } = useLoaded(load);
  const [chosen, choose] = useState<'new' | 'existing'>();
  if (failure) {
    return (
      <Screen title={text.invalid} detail={failure}>
        <div>
          <Button onClick={() => enterStudio()}>{text.toStudio}</Button>
        </div>
      </Screen>
    );
  }
  if (!value) return <Loading />;

  const { api, offer, account } = value;
  const kind = chosen ?? (account ? undefined : 'new');
  return (
    <Screen title={text.title(offer.workspace)} detail={text.detail(offer.by, roles[offer.role])}>
      <EntryForm
        account={kind}
        submit={kind ? text.submit : text.joinAs(account?.email ?? '')}
        onSubmit={(values) => api.json('POST', '/invitations/accept', { secret, account: kind && values })}
      >
        {kind && (
          <Choice
            label={text.kind}
            value={kind}
            onChange={choose}
            options={[
              { value: 'new', label: text.fresh },
              { value: 'existing', label: text.existing },
            ]}
          />
        )}
      </EntryForm>
      {!kind && (
        <Button data-quiet onClick={() => choose('new')}>
          {text.other}
        </Button>
      )}
    </Screen>
  );
}

export function NoWorkspaceScreen(): ReactNode {
  const text = useAccountText();
  return (
    <Screen {...text.homeless}>
      <div>
        <Button onClick={signOut}>{text.signOut}</Button>
      </div>
    </Screen>
  );
}

export function NotAMemberScreen(): ReactNode {
  const text = useAccountText();
  return (
    <Screen {...text.outsider}>
      <div>
        <Button onClick={() => enterStudio()}>{text.invitation.toStudio}</Button>
      </div>
    </Screen>
  );
}
