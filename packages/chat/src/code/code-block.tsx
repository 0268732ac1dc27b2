import { memo, type ReactNode } from 'react';
import { CopyButton } from '../controls/copy-button.tsx';
import { Preformatted } from '../controls/preformatted.tsx';
import type { Line } from './code-lines.ts';
import { useCodeLines } from './use-code-lines.ts';

/** Lines are drawn in boxes of this many, so that a new one lays out its own box and not the whole block. */
const GROUP_SIZE = 16;

export function CodeBlock({ language, text }: { language: string; text: string }): ReactNode {
  const lines = useCodeLines(language, text);
  const groups = Array.from({ length: Math.ceil(lines.length / GROUP_SIZE) }, (_, index) => (
    <Group key={index} lines={lines.slice(index * GROUP_SIZE, (index + 1) * GROUP_SIZE)} />
  ));
  return (
    <div className="mortise-code">
      <div>
        {language}
        <CopyButton text={text} />
      </div>
      <Preformatted>
        <code>{groups}</code>
      </Preformatted>
    </div>
  );
}

const Group = memo(
  ({ lines }: { lines: Line[] }): ReactNode => (
    <span>
      {lines.map((line, index) => (
        <LineView key={index} line={line} />
      ))}
    </span>
  ),
  (a, b) => a.lines.length === b.lines.length && a.lines.every((line, index) => line === b.lines[index]),
);

const LineView = memo(({ line }: { line: Line }): ReactNode => {
  if (!line.spans) return `${line.text}\n`;
  const spans = line.spans.map(({ text, kind }, index) =>
    kind ? (
      <span key={index} data-kind={kind}>
        {text}
      </span>
    ) : (
      text
    ),
  );
  return [...spans, '\n'];
});
