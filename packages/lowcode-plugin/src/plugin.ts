import type { ElementOptions } from '@mortise/chat/element';
import { DesignerAgent, type DesignerAgentConfig } from './agent/designer-agent.ts';
import type { PluginContext } from './engine/engine.ts';
import { EngineHost } from './engine/engine-host.ts';
import { chatPanel } from './panel/chat-panel.ts';
import { selectionChip } from './panel/selection-chip.ts';
import { textFor } from './panel/text.ts';

export interface PluginOptions extends DesignerAgentConfig {
  /** Keeps the conversation in this browser under this name. Without it, nothing is stored. */
  storageKey?: string;
  /** Whether the panel is open at first. Default true. */
  open?: boolean;
  chat?: ElementOptions;
}

/** What `plugins.register` takes. */
export interface EnginePlugin {
  (context: PluginContext): { init(): void; destroy(): Promise<void> };
  pluginName: string;
}

/** The designer's own React, which the engine too finds on `window`. */
declare const React: { createElement(type: string, props: object, ...children: unknown[]): unknown };

const NAME = 'mortise';
const SPARKLE = 'M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z';

/** Adds the agent's chat to lowcode-engine's designer: `plugins.register(mortisePlugin({ baseUrl: '/v1' }))`. */
export function mortisePlugin({ storageKey, open = true, chat: options, ...config }: PluginOptions): EnginePlugin {
  function plugin(context: PluginContext): ReturnType<EnginePlugin> {
    const { common, project, skeleton } = context;
    const host = new EngineHost(context);
    const agent = new DesignerAgent(host, config);
    let removePanel: (() => void) | undefined;

    function init(): void {
      const locale = common.utils.createIntl({}).getLocale();
      const text = textFor(locale);
      const chip = selectionChip(project, text);
      const chat = chatPanel(locale);
      chat.append(chip.element);
      if (storageKey) chat.setAttribute('storage-key', storageKey);
      chat.runtime = agent;
      chat.options = {
        ...options,
        labels: { ...options?.labels, tools: { ...text.tools, ...options?.labels?.tools } },
        actions: { reveal: ({ document = '', id = '' }) => host.reveal(document, id), ...options?.actions },
      };

      const mount = (parent: HTMLElement | null): void => parent?.append(chat);
      const icon = {
        viewBox: '0 0 24 24',
        width: 20,
        height: 20,
        fill: 'currentColor',
        role: 'img',
        'aria-label': text.title,
      };
      skeleton.add({
        area: 'leftArea',
        type: 'PanelDock',
        name: NAME,
        content: React.createElement('div', { ref: mount }),
        props: {
          icon: React.createElement('svg', icon, React.createElement('path', { d: SPARKLE })),
          description: text.title,
        },
        // A floating panel would close at the click that selects a node.
        panelProps: { area: 'leftFixedArea', title: text.title, width: 380, canSetFixed: false },
      });
      if (open) skeleton.showPanel(NAME);
      removePanel = () => {
        chip.stop();
        skeleton.hidePanel(NAME);
        for (const area of ['leftArea', 'leftFixedArea']) skeleton.remove({ area, name: NAME });
      };
    }

    function destroy(): Promise<void> {
      removePanel?.();
      return agent.destroy();
    }
    return { init, destroy };
  }
  return Object.assign(plugin, { pluginName: NAME });
}
