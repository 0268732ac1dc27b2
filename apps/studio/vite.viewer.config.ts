import { fileURLToPath } from 'node:url';
import { mergeConfig } from 'vite';
import frame from './vite.frame.config.ts';

// Built after the frame, whose folder it goes in.
export default mergeConfig(frame, {
  root: fileURLToPath(new URL('src/viewer', import.meta.url)),
  build: { outDir: fileURLToPath(new URL('../../dist/frame/viewer', import.meta.url)) },
});
