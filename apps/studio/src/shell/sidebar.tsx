import { Blocks, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { PreferenceSwitches } from '../preferences/preference-switches.tsx';
import { useText } from '../preferences/preferences.ts';
import logo from './logo.svg';

interface SidebarProps {
  onSettings(): void;
  onTools(): void;
  children: ReactNode;
}

export function Sidebar({ onSettings, onTools, children }: SidebarProps): ReactNode {
  const text = useText();
  return (
    <aside className="sidebar">
      <header>
        <img src={logo} alt="" width={18} height={18} />
        Mortise
      </header>
      {children}
      <footer>
        <button type="button" className="sidebar-row" onClick={onTools}>
          <Blocks />
          {text.settings.title}
        </button>
        <button type="button" className="sidebar-row" onClick={onSettings}>
          <Settings2 />
          {text.model.settings}
        </button>
        <PreferenceSwitches />
      </footer>
    </aside>
  );
}
