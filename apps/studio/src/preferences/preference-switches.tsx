import { Moon, Sun, SunMoon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Choice } from '../controls/choice.tsx';
import { setPreference, usePreferences, useText } from './preferences.ts';

export function PreferenceSwitches(): ReactNode {
  const text = useText();
  const { theme, language } = usePreferences();
  return (
    <div className="preference-switches">
      <Choice
        label={text.theme.label}
        value={theme}
        onChange={(value) => setPreference('theme', value)}
        options={[
          { value: 'system', label: text.theme.system, symbol: <SunMoon /> },
          { value: 'light', label: text.theme.light, symbol: <Sun /> },
          { value: 'dark', label: text.theme.dark, symbol: <Moon /> },
        ]}
      />
      <Choice
        label={text.language}
        value={language}
        onChange={(value) => setPreference('language', value)}
        options={[
          { value: 'en', label: 'English', symbol: 'EN' },
          { value: 'zh', label: '中文', symbol: '中' },
        ]}
      />
    </div>
  );
}
