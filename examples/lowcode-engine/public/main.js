import { mortisePlugin } from '/mortise/lowcode-plugin.js';
import { panesPlugin } from './panes.js';

const { init, material, plugins, project, setters } = window.AliLowCodeEngine;
const { model } = await (await fetch('/settings.json')).json();

// This is all that Mortise needs. The rest of the example is an ordinary designer.
await plugins.register(mortisePlugin({ baseUrl: '/v1', model }));

const MATERIALS = '/npm/@alilc/lowcode-materials/build/lowcode';
await material.setAssets({
  version: '1.0.0',
  packages: [
    { package: 'moment', library: 'moment', urls: ['/npm/moment/min/moment.min.js'] },
    { package: 'lodash', library: '_', urls: ['/npm/lodash/lodash.min.js'] },
    {
      package: '@alifd/next',
      library: 'Next',
      urls: ['/npm/@alifd/next/dist/next.min.css', '/npm/@alifd/next/dist/next-with-locales.min.js'],
    },
    {
      package: '@alilc/lowcode-materials',
      library: 'AlilcLowcodeMaterials',
      urls: [`${MATERIALS}/view.js`, `${MATERIALS}/view.css`, '/offline.css'],
    },
  ],
  components: [{ exportName: 'AlilcLowcodeMaterialsMeta', url: `${MATERIALS}/meta.js` }],
});
setters.registerSetter(window.AliLowCodeEngineExt.setters);
await plugins.register(panesPlugin);

const ENGINE = '/npm/@alilc/lowcode-engine/dist';
await init(document.getElementById('designer'), {
  locale: navigator.language.startsWith('zh') ? 'zh-CN' : 'en-US',
  enableCanvasLock: true,
  simulatorUrl: [`${ENGINE}/css/react-simulator-renderer.css`, `${ENGINE}/js/react-simulator-renderer.js`],
});
project.openDocument({ componentName: 'Page', id: 'page', fileName: 'home', props: { style: { padding: 24 } } });
