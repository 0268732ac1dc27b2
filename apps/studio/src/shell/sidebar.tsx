import { Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { PreferenceSwitches } from '../preferences/preference-switches.tsx';
import { useText } from '../preferences/preferences.ts';
import logo from './logo.svg';

export function Sidebar({ onSettings, children }: { onSettings(): void; children: ReactNode }): ReactNode {
  return (
    <aside className="sidebar">
      <header>
        <img src={logo} alt="" width={18} height={18} />
        Mortise
      </header>
      {children}
      <footer>
        <button type="button" className="sidebar-row" onClick={onSettings}>
          <Settings2 />
          {useText().model.settings}
        </button>
        <PreferenceSwitches />
      </footer>
    </aside>
  );
}
