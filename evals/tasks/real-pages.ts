import assert from 'node:assert/strict';
import { type Page, walkNodes } from '@mortise/pages';
import type { Task } from '../harness/task.ts';

const tinyEngine = (name: string): Task['page'] => ({
  file: `tinyengine/${name}.json`,
  materials: 'materials/tinyengine-bundle.json',
});

/** Another platform's components are drawn as stand-ins, so their props are judged in the document. */
function assertProp(page: Page, prop: string, old: string, wanted: string): void {
  const values = Array.from(walkNodes(page), ({ props }) => props?.[prop]);
  assert(values.includes(wanted) && !values.includes(old), `The ${prop} "${old}" did not become "${wanted}".`);
}

export const realPages: Task[] = [
  {
    name: 'admin-figure',
    page: tinyEngine('admin1'),
    request: 'The figure $577545 is out of date. Make it $612000.',
    may: { nodes: ['21354532'] },
    async check({ visit }) {
      const view = await visit();
      await view.shows('$612000');
      await view.lacks('$577545');
    },
  },
  {
    name: 'admin-brand',
    page: tinyEngine('admin1'),
    request: 'Rename AdminTemplate to "Ops Console".',
    may: { nodes: ['24285246'] },
    async check({ visit }) {
      const view = await visit();
      await view.shows('Ops Console');
      await view.lacks('AdminTemplate');
    },
  },
  {
    name: 'landing-button',
    page: tinyEngine('LandingOne'),
    request: 'The 观看视频 button should say "Watch the demo".',
    may: { nodes: ['1b456524'] },
    check: ({ page }) => assertProp(page, 'text', '观看视频', 'Watch the demo'),
  },
  {
    name: 'remove-hint-zh',
    page: tinyEngine('createVm'),
    request: '删掉“请注意操作系统的语言类型。”这句提示。',
    may: { nodes: ['56d36c27'] },
    async check({ visit }) {
      const view = await visit();
      await view.shows('增加一块数据盘');
      await view.lacks('请注意操作系统的语言类型');
    },
  },
  {
    name: 'form-label-zh',
    page: tinyEngine('createVm'),
    request: '把表单项“计费模式”的标签改成“付费方式”。',
    may: { nodes: ['9f39f3e7'] },
    check: ({ page }) => assertProp(page, 'label', '计费模式', '付费方式'),
  },
  {
    name: 'placeholder-zh',
    page: { file: 'lowcode-engine/js-function.json', materials: 'materials/lowcode-fusion-assets.json' },
    request: '“构建状态”下拉框的占位文字改成“全部状态”。',
    may: { nodes: ['node_ockxfuqxgde'] },
    check: ({ page }) => assertProp(page, 'placeholder', '请选择构建状态', '全部状态'),
  },
];
