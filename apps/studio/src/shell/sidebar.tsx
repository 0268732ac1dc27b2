import { Blocks, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { canEdit, isOperator, standing } from '../accounts/standing.ts';
import { WorkspaceMenu } from '../accounts/workspace-menu.tsx';
import type { Api } from '../api/api.ts';
import { PreferenceSwitches } from '../preferences/preference-switches.tsx';
import { useText } from '../preferences/preferences.ts';
import logo from './logo.svg';

interface SidebarProps {
  api: Api;
  onSettings(): void;
  onTools(): void;
  children: ReactNode;
}

export function Sidebar({ api, onSettings, onTools, children }: SidebarProps): ReactNode {
  const text = useText();
  const signedIn = standing();
  return (
    <aside className="sidebar">
      <header>
        <img src={logo} alt="" width={18} height={18} />
        {signedIn ? <WorkspaceMenu api={api} {...signedIn} /> : 'Mortise'}
      </header>
      {children}
      <footer>
        {canEdit() && (
          <button type="button" className="sidebar-row" onClick={onTools}>
            <Blocks />
            {text.settings.title}
          </button>
        )}
        {isOperator() && (
          <button type="button" className="sidebar-row" onClick={onSettings}>
            <Settings2 />
            {text.model.settings}
          </button>
        )}
        <PreferenceSwitches />
      </footer>
    </aside>
  );
}
