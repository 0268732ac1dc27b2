import type { Inline } from '@mortise/agent/markdown';
import type { ReactNode } from 'react';
import { ExternalLink } from './external-link.tsx';
import { RemoteImage } from './remote-image.tsx';

const ELEMENTS = { strong: 'strong', emphasis: 'em', strike: 'del' } as const;

export function InlineContent({ content }: { content: Inline[] }): ReactNode {
  return content.map(renderInline);
}

function renderInline(token: Inline, key: number): ReactNode {
  switch (token.type) {
    case 'text':
      return token.text;
    case 'code':
      return <code key={key}>{token.text}</code>;
    case 'strong':
    case 'emphasis':
    case 'strike': {
      const Element = ELEMENTS[token.type];
      return <Element key={key}>{token.content.map(renderInline)}</Element>;
    }
    case 'link':
      return (
        <ExternalLink key={key} href={token.href}>
          {token.content.map(renderInline)}
        </ExternalLink>
      );
    case 'image':
      // The key ties the reader's consent to one URL.
      return <RemoteImage key={`${key} ${token.source}`} source={token.source} description={token.description} />;
    case 'break':
      return <br key={key} />;
  }
}
