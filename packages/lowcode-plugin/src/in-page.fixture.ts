// Bundled into the designer's page, where these checks have the real engine to themselves.
import { editPage } from '@mortise/pages';
import { pageHostContract } from '@mortise/pages/contract';
import { EngineHost } from './engine/engine-host.ts';

const engine = window.AliLowCodeEngine;

/** Opens a page in place of the open one. */
function open(children = [], fields = {}) {
  const previous = engine.project.currentDocument;
  const fileName = `page${Math.round(performance.now() * 1000)}`;
  const document = engine.project.openDocument({ componentName: 'Page', id: 'page', fileName, children, ...fields });
  engine.project.removeDocument(previous);
  // An edit in a page's first second would otherwise become part of its first state.
  document.history.go(0);
  const host = new EngineHost(engine);
  const id = host.openPageId();
  return { document, host, id, edit: (...ops) => editPage(host, id, ops, { author: { kind: 'agent' } }) };
}

const contract = pageHostContract(() => {
  const { document, host, id } = open();
  return {
    host,
    id,
    sample: { componentName: 'Input', prop: 'placeholder' },
    setByHand: (nodeId, prop, value) => document.getNodeById(nodeId).setPropValue(prop, value),
    select: (ids) => document.selection.selectAll(ids),
  };
});

window.fixture = { open, contract };
