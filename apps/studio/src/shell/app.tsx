import { ChatLabelsContext } from '@mortise/chat';
import { type ReactNode, useLayoutEffect, useSyncExternalStore } from 'react';
import {
  ClaimScreen,
  InvitationScreen,
  NotAMemberScreen,
  NoWorkspaceScreen,
  SignInScreen,
} from '../accounts/entry-screens.tsx';
import { isOperator } from '../accounts/standing.ts';
import { Button } from '../controls/buttons.tsx';
import { Loading } from '../controls/placeholder.tsx';
import { ModelSettings } from '../model/model-settings.tsx';
import { useModel } from '../model/use-model.ts';
import { usePreferences, useText } from '../preferences/preferences.ts';
import { SignedOut } from '../sign-in/signed-out.tsx';
import { Screen } from './screen.tsx';
import { type Session, startUp, startup } from './startup.ts';
import { Studio } from './studio.tsx';

export function App(): ReactNode {
  const text = useText();
  const { language, colorScheme } = usePreferences();
  useLayoutEffect(() => {
    document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
    document.documentElement.style.colorScheme = colorScheme;
  }, [language, colorScheme]);
  return (
    <ChatLabelsContext value={text.chatLabels}>
      <CurrentScreen />
    </ChatLabelsContext>
  );
}

function CurrentScreen(): ReactNode {
  const text = useText();
  const state = useSyncExternalStore(startup.subscribe, startup.getSnapshot);
  switch (state.stage) {
    case 'starting':
      return <Loading />;
    case 'signed-out':
      return <SignedOut codeRefused={state.codeRefused} />;
    case 'claim':
      return <ClaimScreen />;
    case 'sign-in':
      return <SignInScreen />;
    case 'invited':
      return <InvitationScreen secret={state.secret} />;
    case 'no-workspace':
      return <NoWorkspaceScreen />;
    case 'not-a-member':
      return <NotAMemberScreen />;
    case 'failed':
      return (
        <Screen title={text.couldNotStart} detail={state.reason}>
          <div>
            <Button onClick={startUp}>{text.tryAgain}</Button>
          </div>
        </Screen>
      );
    case 'ready':
      return <SignedIn {...state.session} />;
  }
}

function SignedIn({ api, workspace, modelStatus, signInOutcome }: Session): ReactNode {
  const text = useText();
  const model = useModel(api, modelStatus);
  if (!model.firstRun || !isOperator()) return <Studio {...{ workspace, model, signInOutcome }} />;
  return (
    <Screen title={text.model.welcome} detail={text.model.welcomeDetail}>
      <ModelSettings model={model} />
    </Screen>
  );
}
