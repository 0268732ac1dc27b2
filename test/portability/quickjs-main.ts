import './quickjs-globals.ts';
import { runCase } from './contract.ts';

const platform = {
  post(request, { onText, onEnd, onError }) {
    const end = (status, retryAfter) => onEnd({ status, header: (name) => ({ 'retry-after': retryAfter })[name] });
    const id = globalThis.hostPost(JSON.stringify(request), onText, end, onError);
    return () => globalThis.hostAbandon(id);
  },
  deviceInfo: () => ({ platform: 'QuickJS' }),
};

globalThis.runCase = (name, origin) => runCase(name, origin, platform);
