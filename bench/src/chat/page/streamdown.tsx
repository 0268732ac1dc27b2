import { code } from '@streamdown/code';
import { Streamdown } from 'streamdown';
import { offerRenderer } from './stream.ts';

const plugins = { code };

offerRenderer((text, streaming) => (
  <Streamdown plugins={plugins} isAnimating={streaming}>
    {text}
  </Streamdown>
));
