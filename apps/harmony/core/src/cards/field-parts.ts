import { type InputNode, type NodeOf, toDate } from '@mortise/agent/cards';
import { localMoment, pickedMoment, pickerOf, rangeOf } from '@mortise/chat/presentation';
import type { CardPart, CheckPart, FieldPart, MomentPart, SliderPart } from '../api.js';
import { cardLabels } from '../language.ts';
import type { CardControls } from './card-controls.ts';
import { chip, part, stack, text, warning } from './parts.ts';

/** A field with its caption and its problem. */
export function fieldParts(node: InputNode, controls: CardControls): CardPart {
  const { key, label, required, problem } = node;
  const caption = [label, required && '*', node.type === 'Slider' && rangeOf(node).value].filter(
    (word) => word || word === 0,
  );
  const fault = problem && (problem.message ?? (problem.missing ? cardLabels.required : cardLabels.invalid));
  return stack(key, [
    node.type !== 'CheckBox' && caption.length > 0 && text(key, caption.join(' '), { size: 13, tone: 'muted' }),
    control(node, controls),
    controls.attempted && fault !== undefined && warning(key, fault),
  ]);
}

function control(node: InputNode, controls: CardControls): CardPart | FieldPart | CheckPart | SliderPart | MomentPart {
  const { key, label } = node;
  // ArkUI also reports the values that it was given, and those are no edit.
  const set = (value: InputNode['value']): void => void (value !== node.value && controls.set(node, value));
  switch (node.type) {
    case 'TextField':
      return {
        ...part('field', key, label),
        value: node.value,
        placeholder: node.placeholder,
        variant: node.variant,
        set,
      };
    case 'CheckBox':
      return { ...part('check', key, label), checked: node.value, set };
    case 'Slider':
      // ArkUI's slider counts in 32-bit floats, and would send 0.3 as 0.30000001192.
      return {
        ...part('slider', key, label),
        ...rangeOf(node),
        set: (value: number) => set(Number(value.toPrecision(7))),
      };
    case 'ChoicePicker':
      return choices(node, controls);
    case 'DateTimeInput':
      return {
        ...part('moment', key, label),
        text: localMoment(node, node.value).replace('T', ' '),
        picker: pickerOf(node),
        value: toDate(node.value)?.getTime(),
        min: toDate(node.min)?.getTime(),
        max: toDate(node.max)?.getTime(),
        set: (moment: number) => set(pickedMoment(node, localMoment(node, moment))),
      };
  }
}

function choices(node: NodeOf<'ChoicePicker'>, controls: CardControls): CardPart {
  const { key, value: chosen } = node;
  const filter = controls.choices.get(key) ?? '';
  const search: FieldPart = {
    ...part('field', key, cardLabels.filter),
    value: filter,
    placeholder: cardLabels.filter,
    variant: 'shortText',
    set: (words) => controls.choose(key, words),
  };
  const chips = node.options.flatMap(({ label, value }, index) => {
    if (!label.toLowerCase().includes(filter.trim().toLowerCase())) return [];
    const others = node.variant === 'multipleSelection' ? chosen.filter((other) => other !== value) : undefined;
    const next = others && chosen.includes(value) ? others : [...(others ?? []), value];
    return chip(String(index), label, chosen.includes(value), () => controls.set(node, next));
  });
  return stack(key, [
    node.filterable && search,
    chips.length > 0 ? stack(key, chips, { flow: 'wrap' }) : text(key, cardLabels.noMatches, { tone: 'muted' }),
  ]);
}
