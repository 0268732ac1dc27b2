export interface PanelText {
  title: string;
  greeting: string;
  hint: string;
  selected: string;
  tools: Record<string, string>;
}

const english: PanelText = {
  title: 'AI Agent',
  greeting: 'What shall we build?',
  hint: 'Describe a form or a section, or select something on the canvas and say what to change. The designer’s undo reverts each edit.',
  selected: 'Selected',
  tools: {
    get_canvas_materials_page_schema: 'Read the page',
    diff_update_page_dsl: 'Edit the page',
    get_skill_detail: 'Read a skill',
  },
};

const chinese: PanelText = {
  title: 'AI 助手',
  greeting: '想搭建什么？',
  hint: '描述一个表单或区块，或在画布上选中组件并说明如何修改。每次修改都可以用设计器的撤销还原。',
  selected: '已选中',
  tools: {
    get_canvas_materials_page_schema: '读取页面',
    diff_update_page_dsl: '编辑页面',
    get_skill_detail: '读取技能',
  },
};

export function textFor(locale: string): PanelText {
  return /^zh\b/i.test(locale) ? chinese : english;
}
