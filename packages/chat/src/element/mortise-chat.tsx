/// <reference types="vite/client" />
import { createRoot, type Root } from 'react-dom/client';
import css from '../../styles/index.css?inline';
import { AgentChatView, type ChatOptions } from '../agent-chat-view.tsx';
import { browserStorage } from '../conversation/browser-storage.ts';
import type { Conversation } from '../conversation/conversation.ts';
import { type ConversationRuntime, RuntimeConversation } from '../conversation/runtime-conversation.ts';
import { chineseLabels } from '../labels/chinese.ts';
import { type ChatLabels, englishLabels } from '../labels/english.ts';
import { ChatLabelsContext } from '../labels/labels-context.ts';
import { isRunning } from '../messages/chat-message-list.tsx';
import { Greeting } from '../messages/greeting.tsx';

export interface ElementOptions extends Pick<ChatOptions, 'images' | 'voice' | 'actions' | 'cards' | 'undone'> {
  /** Laid over the labels that `lang` chooses. */
  labels?: Partial<ChatLabels>;
}

// A constructed sheet, unlike a <style> element, is allowed under a policy that forbids inline styles.
let sheet: CSSStyleSheet;

// A framework that renders on the server imports this module there too, where there is no DOM.
const BaseElement: typeof HTMLElement = globalThis.HTMLElement ?? Object;

/** The chat for any page or framework. Set its `runtime`, or any `conversation`. */
export class MortiseChatElement extends BaseElement {
  static readonly observedAttributes = ['lang', 'storage-key'];
  readonly #shadow = this.attachShadow({ mode: 'open' });
  #root: Root | undefined;
  #runtime: ConversationRuntime | undefined;
  #given: Conversation | undefined;
  /** Made for `runtime`. It lives on the element, so it survives a move to another place in the page. */
  #own: Conversation | undefined;
  #options: ElementOptions = {};
  #scheduled = false;

  constructor() {
    super();
    this.#shadow.adoptedStyleSheets = [sheet];
    // A property that was set before this class was loaded hides the accessor.
    for (const name of ['runtime', 'conversation', 'options']) {
      if (!Object.hasOwn(this, name)) continue;
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  get runtime(): ConversationRuntime | undefined {
    return this.#runtime;
  }

  set runtime(runtime: ConversationRuntime | undefined) {
    if (runtime === this.#runtime) return;
    this.#runtime = runtime;
    this.#startOver();
  }

  /** The one that was set, or else the one with `runtime`, through which the page can send and listen too. */
  get conversation(): Conversation | undefined {
    if (this.#given || !this.#runtime) return this.#given;
    const key = this.getAttribute('storage-key');
    this.#own ??= new RuntimeConversation(this.#runtime, { storage: key ? browserStorage(key) : undefined });
    return this.#own;
  }

  set conversation(conversation: Conversation | undefined) {
    this.#given = conversation;
    this.#schedule();
  }

  get options(): ElementOptions {
    return this.#options;
  }

  set options(options: ElementOptions | undefined) {
    this.#options = options ?? {};
    this.#schedule();
  }

  connectedCallback(): void {
    this.#schedule();
  }

  disconnectedCallback(): void {
    this.#schedule();
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (name === 'storage-key' && before !== after) this.#startOver();
    else this.#schedule();
  }

  #startOver(): void {
    if (this.#own && isRunning(this.#own.state)) void this.#own.stop();
    this.#own = undefined;
    this.#schedule();
  }

  /** A framework sets several properties in a row, and moves an element by removing and adding it. */
  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    queueMicrotask(() => {
      this.#scheduled = false;
      this.#draw();
    });
  }

  #draw(): void {
    const conversation = this.isConnected && this.conversation;
    if (!conversation) {
      this.#root?.unmount();
      this.#root = undefined;
      return;
    }
    const { labels, ...options } = this.#options;
    const language = this.closest('[lang]')?.getAttribute('lang') || navigator.language;
    this.#root ??= createRoot(this.#shadow);
    this.#root.render(
      <ChatLabelsContext value={{ ...(/^zh\b/i.test(language) ? chineseLabels : englishLabels), ...labels }}>
        <AgentChatView
          conversation={conversation}
          {...options}
          accessories={<slot name="accessories" />}
          empty={
            <slot name="empty">
              <Greeting />
            </slot>
          }
        />
      </ChatLabelsContext>,
    );
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'mortise-chat': MortiseChatElement;
  }
}

if (globalThis.customElements && !customElements.get('mortise-chat')) {
  sheet = new CSSStyleSheet();
  sheet.replaceSync(`:host { display: block; height: 100% } :host([hidden]) { display: none } ${css}`);
  customElements.define('mortise-chat', MortiseChatElement);
}
