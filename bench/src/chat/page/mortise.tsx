import { MarkdownRenderer } from '@mortise/chat';
import { offerRenderer } from './stream.ts';

offerRenderer((text, streaming) => <MarkdownRenderer text={text} streaming={streaming} />);
