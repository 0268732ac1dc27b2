import type { ReactNode } from 'react';
import { PreferenceSwitches } from '../preferences/preference-switches.tsx';
import logo from './logo.svg';
import './screen.css';

/** A whole-window step that comes before the studio. */
export function Screen({ title, detail, children }: { title: string; detail: string; children: ReactNode }): ReactNode {
  return (
    <div className="screen">
      <main className="stack">
        <header>
          <img src={logo} alt="" width={36} height={36} />
          <h1>{title}</h1>
          <p>{detail}</p>
        </header>
        {children}
      </main>
      <PreferenceSwitches />
    </div>
  );
}
