import { Problem } from '@mortise/chat';
import { type ReactNode, useState } from 'react';
import { useAccountText } from '../accounts/text.ts';
import type { Api } from '../api/api.ts';
import { Choice } from '../controls/choice.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { useText } from '../preferences/preferences.ts';
import { ServerSettings } from './server-settings.tsx';
import { SkillSettings } from './skill-settings.tsx';
import './settings.css';

export function SettingsDialog({
  api,
  signInFailure,
  onClose,
}: {
  api: Api;
  signInFailure?: string;
  onClose(): void;
}): ReactNode {
  const { settings, servers, skills } = useText();
  const { notSignedIn } = useAccountText();
  const [tab, setTab] = useState<'servers' | 'skills'>('servers');
  return (
    <Dialog title={settings.title} onClose={onClose}>
      {() => (
        <div className="stack model-settings">
          <Choice
            label={settings.title}
            value={tab}
            onChange={setTab}
            options={[
              { value: 'servers', label: servers.title },
              { value: 'skills', label: skills.title },
            ]}
          />
          {signInFailure && <Problem title={notSignedIn} detail={signInFailure} />}
          {tab === 'servers' ? <ServerSettings api={api} /> : <SkillSettings api={api} />}
        </div>
      )}
    </Dialog>
  );
}
