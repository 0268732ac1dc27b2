// lowcode-engine leaves the component list and the undo buttons to its host. These are the smallest that work.
const { createElement: h, useEffect, useState } = window.React;

const FOUR_SQUARES = 'M2 2h7v7H2zM11 2h7v7h-7zM2 11h7v7H2zM11 11h7v7h-7z';

const text = navigator.language.startsWith('zh')
  ? { components: '组件', undo: '撤销', redo: '重做' }
  : { components: 'Components', undo: 'Undo', redo: 'Redo' };

export function panesPlugin({ canvas, material, project, skeleton }) {
  function History() {
    const [state, setState] = useState(0);
    function follow({ history }) {
      setState(history.getState());
      history.onChangeState(setState);
    }
    useEffect(() => project.onChangeDocument(follow), []);
    const button = (label, flag, step) =>
      h(
        window.Next.Button,
        { disabled: !(state & flag), onClick: () => project.currentDocument.history[step]() },
        label,
      );
    return h('div', { className: 'history' }, button(text.undo, 1, 'back'), button(text.redo, 2, 'forward'));
  }

  function Palette() {
    const item = ({ componentName, snippets }, key) => {
      const drag = () => ({ type: 'nodedata', data: structuredClone(snippets[0].schema) });
      return h('li', { key, ref: (element) => element && canvas.dragon.from(element, drag) }, componentName);
    };
    const components = material.getAssets().components.filter(({ snippets }) => snippets?.length > 0);
    return h('ul', { className: 'palette' }, components.map(item));
  }

  return {
    init() {
      skeleton.add({ area: 'topArea', type: 'Widget', name: 'history', content: History, props: { align: 'right' } });
      skeleton.add({
        area: 'leftArea',
        type: 'PanelDock',
        name: 'palette',
        content: Palette,
        props: {
          icon: h('svg', { width: 20, height: 20, fill: 'currentColor' }, h('path', { d: FOUR_SQUARES })),
          description: text.components,
        },
      });
    },
  };
}
panesPlugin.pluginName = 'panes';
