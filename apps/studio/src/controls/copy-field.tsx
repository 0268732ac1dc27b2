import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { usePublishingText } from '../publishing/text.ts';
import { IconButton } from './buttons.tsx';

/** An address to read or copy, for a row of its parent's. */
export function CopyField({ label, url }: { label: string; url: string }): ReactNode {
  const text = usePublishingText();
  const [copied, setCopied] = useState(false);
  return (
    <>
      <input className="field" readOnly aria-label={label} value={url} onFocus={({ target }) => target.select()} />
      {/* Plain HTTP beyond loopback has no clipboard, and the field selects itself. */}
      {isSecureContext && (
        <IconButton
          icon={copied ? Check : Copy}
          label={copied ? text.copied : text.copy}
          onClick={() => navigator.clipboard.writeText(url).then(() => setCopied(true))}
        />
      )}
    </>
  );
}
