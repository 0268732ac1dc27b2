import type { NodeOf } from '@mortise/agent/cards';
import { ExternalLink, Image, ImageOff, Play } from 'lucide-react';
import { type ReactNode, use, useState } from 'react';
import { useCardLabels } from '../card-labels.ts';
import { InButtonContext } from './card-context.ts';

/** Injected text can put private data in a URL, so nothing remote is fetched until the reader asks, not even a poster. */
export function MediaView({ node }: { node: NodeOf<'Image' | 'Video' | 'AudioPlayer'> }): ReactNode {
  const labels = useCardLabels();
  const inButton = use(InButtonContext);
  const { url } = node;
  const host = URL.canParse(url) ? new URL(url).host : undefined;
  const [stage, setStage] = useState<'unasked' | 'asked' | 'failed'>(host === '' ? 'asked' : 'unasked');
  const description = node.type === 'Video' ? '' : node.description;
  const onError = (): void => setStage('failed');

  if (stage === 'asked' && node.type === 'Image') {
    return <img src={url} alt={description} data-fit={node.fit} referrerPolicy="no-referrer" onError={onError} />;
  }
  if (stage === 'asked') {
    const Player = node.type === 'Video' ? 'video' : 'audio';
    return (
      <Player src={url} controls autoPlay={Boolean(host)} aria-label={description || undefined} onError={onError} />
    );
  }

  const verb = { Image: labels.loadImage, Video: labels.playVideo, AudioPlayer: labels.playAudio }[node.type];
  const words = !host ? labels.unavailable : stage === 'failed' ? labels.openInTab : verb;
  const Icon = !host ? ImageOff : stage === 'failed' ? ExternalLink : node.type === 'Image' ? Image : Play;
  const shared = {
    className: 'mortise-a2ui-media',
    title: host && url,
    'aria-label': [words, description, host].filter(Boolean).join(', '),
    children: (
      <>
        <Icon />
        <span>{description || words}</span>
        <small>{host}</small>
      </>
    ),
  };
  if (!host || inButton) return <span role="img" {...shared} />;
  // The host's content security policy may forbid it here. A tab of its own still shows it.
  if (stage === 'failed') return <a href={url} target="_blank" rel="noreferrer" {...shared} />;
  return <button type="button" onClick={() => setStage('asked')} {...shared} />;
}
