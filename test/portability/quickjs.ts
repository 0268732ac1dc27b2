import { getQuickJS } from 'quickjs-emscripten';
import { platform } from '../../packages/agent/src/platform/node.ts';

/** Runs `main.js` of `chunks` in QuickJS, which is given timers and a way to send a request, and nothing else. */
export async function startQuickJs(chunks) {
  const runtime = (await getQuickJS()).newRuntime();
  runtime.setModuleLoader((name) => chunks.get(name).code);
  const vm = runtime.newContext();
  const toGuest = (value) =>
    value === undefined ? vm.undefined : typeof value === 'number' ? vm.newNumber(value) : vm.newString(value);

  function callGuest(callback, ...values) {
    const result = vm.unwrapResult(vm.callFunction(callback, vm.undefined, values.map(toGuest)));
    vm.unwrapResult(runtime.executePendingJobs());
    return result;
  }
  const define = (name, body) => vm.setProp(vm.global, name, vm.newFunction(name, body));

  // Timers and requests alike, by the id that the guest holds.
  const cancels = [() => {}];
  const track = (cancel) => vm.newNumber(cancels.push(cancel) - 1);
  const cancel = (id) => void cancels[vm.dump(id)]?.();
  define('clearTimeout', cancel);
  define('hostAbandon', cancel);
  define('setTimeout', (callback, ms) => {
    const kept = callback.dup();
    const timer = setTimeout(() => callGuest(kept), vm.getNumber(ms));
    return track(() => clearTimeout(timer));
  });
  define('hostPost', (request, ...callbacks) => {
    const [onText, onEnd, onError] = callbacks.map((callback) => callback.dup());
    return track(
      platform.post(JSON.parse(vm.getString(request)), {
        onText: (text) => callGuest(onText, text),
        onEnd: ({ status, header }) => callGuest(onEnd, status, header('retry-after')),
        onError: (error) => callGuest(onError, String(error)),
      }),
    );
  });

  vm.unwrapResult(vm.evalCode(chunks.get('main.js').code, 'main.js', { type: 'module' }));
  return {
    async runCase(name, origin) {
      const outcome = vm.resolvePromise(callGuest(vm.getProp(vm.global, 'runCase'), name, origin));
      runtime.executePendingJobs();
      return vm.getString(vm.unwrapResult(await outcome));
    },
  };
}
