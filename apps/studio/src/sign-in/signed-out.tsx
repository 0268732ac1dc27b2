import { Problem } from '@mortise/chat';
import type { ReactNode } from 'react';
import { useText } from '../preferences/preferences.ts';
import { Screen } from '../shell/screen.tsx';

export function SignedOut({ codeRefused }: { codeRefused: boolean }): ReactNode {
  const { signIn } = useText();
  return (
    <Screen title={signIn.title} detail={signIn.detail}>
      {codeRefused && <Problem title={signIn.refused} detail={signIn.refusedDetail} />}
      <pre className="terminal">
        <span className="mortise-muted">$ </span>npm start{'\n'}
        <span className="mortise-muted">{`${location.origin}/#code=…`}</span>
      </pre>
    </Screen>
  );
}
