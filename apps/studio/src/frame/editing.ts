import type { Drafts } from './drafts.ts';
import type { EditingMessage, Question } from './editing-protocol.ts';
import { approach, findText, hitAt, scrollAt, showText } from './geometry.ts';
import type { Selection } from './selection.ts';

/** The frame's part in editing by hand. */
export function serveEditor(selection: Selection, drafts: Drafts): void {
  addEventListener('message', ({ source, data, ports: [port] }: MessageEvent<EditingMessage | Question>) => {
    if (source !== parent) return;
    switch (data.type) {
      case 'hit':
        return port?.postMessage(hitAt(data.at));
      case 'findText':
        return port?.postMessage(findText(data.id, data.texts, data.at));
      case 'showText':
        return showText();
      case 'scroll':
        drafts.letGo();
        return scrollAt(data.at, data.by);
      case 'approach':
        return approach(data.id);
      case 'mark':
        return selection.mark(data.ids);
      case 'mode':
        document.documentElement.toggleAttribute('data-editing', data.editing);
        drafts.holdsStill = data.holdStill;
        return selection.setZoom(data.zoom);
    }
  });
}
