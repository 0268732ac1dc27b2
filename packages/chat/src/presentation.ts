// What the chat decides before it draws, with neither React nor the DOM, for a UI on another toolkit.
export { isMarkdown, localMoment, pickedMoment, pickerOf, rangeOf } from './cards/a2ui/node-facts.ts';
export { usualName } from './code/language-names.ts';
export { type CardLabels, labelsFor } from './labels/cards.ts';
export { chineseLabels } from './labels/chinese.ts';
export { type ChatLabels, englishLabels } from './labels/english.ts';
export { taskLabel, toolLabel } from './labels/tool-label.ts';
export { enteredIn } from './messages/entered.ts';
export { isRefusedPlan, progressOf } from './messages/turn-progress.ts';
export { answerOf, causeOf, SOLVED_IN_SETTINGS } from './outcome/outcome-facts.ts';
export { shownArguments, statusOf } from './trace/call-facts.ts';
export { type Field, fieldsOf, readFields } from './waiting/fields.ts';
