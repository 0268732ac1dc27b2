export { A2uiCard } from './a2ui/a2ui-card.ts';
export { CardError } from './a2ui/card-error.ts';
export type { CardAction, CardNode, InputNode, NodeOf } from './a2ui/card-node.ts';
export { formatDate, toDate } from './a2ui/format-date.ts';
export { isSafeLink } from './a2ui/safe-url.ts';
export { APP_SANDBOX_FLAGS, APP_SANDBOX_PAGE, appPolicy } from './app-sandbox.ts';
export { abridge, type CardEvent, describeEvent, readCardEvent } from './card-event.ts';
export { cardEventMessage } from './event-message.ts';
export { showCardTool } from './show-card.ts';
