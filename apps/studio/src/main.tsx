import '@mortise/chat/styles.css';
import './shell/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './shell/app.tsx';
import { startUp } from './shell/startup.ts';
import { inAddress } from './sign-in/sign-in.ts';

void startUp();
// A link to sign in or to join that is pasted into this tab differs only in its fragment, so the browser would not load it.
addEventListener('hashchange', () => (inAddress('code') ?? inAddress('invite')) !== null && location.reload());

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
