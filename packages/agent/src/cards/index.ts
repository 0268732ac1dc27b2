export { type CardEvent, readCardEvent } from './card-event.ts';
export { cardEventMessage } from './event-message.ts';
