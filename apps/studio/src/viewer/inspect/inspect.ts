import { type ColorScheme, listFaults } from '@mortise/materials';
import { distinctFindings, type Finding } from '@mortise/pages';
import { MOST_FINDINGS, WRITE_REFUSED } from '../protocol.ts';
import { contrastFindings } from './contrast.ts';
import { overflowFindings, unlabelledFields } from './layout.ts';

const MOST_CLICKS = 40;

interface Subject {
  container: HTMLElement;
  draw(colorScheme: ColorScheme): void;
  /** Resolves once the page has the rows that it asked for. */
  idle(): Promise<void>;
}

/** Draws a page at the frame's width, light and dark, and then presses its buttons. */
export async function inspect({ container, draw, idle }: Subject): Promise<Finding[]> {
  async function settle(): Promise<void> {
    // Rows lead to a render, which may ask for more rows.
    for (let round = 0; round < 3; round++) await idle().then(nextTask);
  }
  const errors = (): Finding[] =>
    listFaults(container)
      .filter(({ message }) => !message.includes(WRITE_REFUSED))
      .map(({ nodeId, message }) => ({ nodeId, problem: `Error: ${message.slice(0, 500)}` }));

  const still = document.createElement('style');
  still.textContent = '*, ::before, ::after { transition: none !important; animation: none !important; }';
  document.head.append(still);

  draw('light');
  await settle();
  const findings = [...errors(), ...unlabelledFields(container), ...overflowFindings(container)];
  findings.push(...contrastFindings(container));
  draw('dark');
  findings.push(...contrastFindings(container));

  const buttons = container.querySelectorAll<HTMLElement>('button[data-node-id][type="button"]');
  const onePerNode = new Map(Array.from(buttons, (button) => [button.dataset.nodeId, button]));
  for (const button of [...onePerNode.values()].slice(0, MOST_CLICKS)) {
    if (!button.checkVisibility()) continue;
    button.click();
    await settle();
    findings.push(...errors());
  }
  return distinctFindings(findings).slice(0, MOST_FINDINGS);
}

/** Not a timer or an animation frame, which a tab in the background slows or stops. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}
