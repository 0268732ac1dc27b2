import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import styles from '../../styles/index.css?inline';
import { FlexCardView } from './flex-card-view.tsx';

// A shadow root under a strict policy is the hardest place that a card has to work in.
const shadow = document.querySelector('main').attachShadow({ mode: 'open' });
const sheet = new CSSStyleSheet();
sheet.replaceSync(`${styles} :host { display: block; padding: 16px; background: var(--mortise-background) }`);
shadow.adoptedStyleSheets = [sheet];
document.documentElement.style.colorScheme = 'light dark';
const root = createRoot(shadow, { onCaughtError() {} });

const renderers = {
  own: ({ card, onEvent }) => (
    <button type="button" onClick={() => onEvent('{"action":"own"}')}>
      {card.data.label}
    </button>
  ),
  broken() {
    throw new Error('It broke.');
  },
};

window.events = [];
window.show = (cards = window.cards, props = {}) => {
  window.cards = cards;
  const mcp = window.callTool && { callTool: window.callTool, readResource: window.readResource };
  const onEvent = (event) => window.events.push(JSON.parse(event));
  const views = cards.map((card, index) => (
    <FlexCardView key={index} {...{ card, onEvent, mcp, renderers }} {...props} />
  ));
  root.render(<StrictMode>{views}</StrictMode>);
};
