import '@mortise/chat/styles.css';
import './shell/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './shell/app.tsx';
import { startUp } from './shell/startup.ts';
import { codeInAddress } from './sign-in/sign-in.ts';

void startUp();
// A sign-in link pasted into this tab differs only in its fragment, so the browser would not load it.
addEventListener('hashchange', () => codeInAddress() !== null && location.reload());

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
