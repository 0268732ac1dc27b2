import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLabels } from '../labels/labels-context.ts';

export function CodeBlock({ language, text }: { language: string; text: string }): ReactNode {
  const labels = useLabels();
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  const label = copied ? labels.copied : labels.copy;
  return (
    <div className="mortise-code">
      <div>
        {language}
        <button type="button" className="mortise-icon-button" aria-label={label} title={label} onClick={copy}>
          {copied ? <Check /> : <Copy />}
        </button>
      </div>
      <pre>
        <code>{text}</code>
      </pre>
    </div>
  );
}
