import type { Grant, Summary, Where } from '@mortise/pages';
import { usePreferences } from '../preferences/preferences.ts';

const english = {
  failed: 'That did not work',
  publish: 'Publish',
  republish: 'Publish this version',
  unpublish: 'Unpublish',
  title: 'Publish this page',
  intro: 'Visitors get the page as it is now. Later edits stay private until you publish again.',
  current: 'Published, and up to date.',
  outdated: 'Published. The page, or what it may do, has changed since.',
  address: 'Published address',
  copy: 'Copy the address',
  copied: 'Copied',
  open: 'Open the published page',
  anyone: 'Anyone with the address can',
  onlyView: 'See the page. It reaches no table.',
  isNew: 'New',
  workflow: (name: string) => `Start the workflow “${name}”`,
  workflowDetail: 'With any input, and read its response, whenever it is active',
  verbs: {
    describe: (table: string) => `See which fields “${table}” has`,
    list: (table: string) => `Read the rows of “${table}”`,
    summarise: (table: string) => `See figures from “${table}”`,
    add: (table: string) => `Add rows to “${table}”`,
    update: (table: string) => `Change rows of “${table}”`,
    remove: (table: string) => `Delete rows of “${table}”`,
  },
  measures: { count: 'Number of rows', sum: 'Sum', average: 'Average', min: 'Lowest', max: 'Highest' },
  summary: (measure: string, { field, by }: Summary) =>
    `${measure}${field ? ` of ${field}` : ''}${by ? `, by ${by}` : ''}`,
  fields: (names: string[]) => `Fields: ${names.join(', ')}`,
  only: (conditions: string) => `Only where ${conditions}`,
  link: (name: string) => `Go on to “${name}”, whenever that is published`,
  imagesFrom: (origin: string) => `Load images from ${origin}`,
  export: 'Export as React',
  exportHint:
    'A Vite project, with the pages that this one leads to and the rows that they can read. It has no workflows',
  images: {
    title: 'Remote images',
    intro: 'This page loads images only from the hosts that you allow. Its code can send data to an allowed host.',
    none: 'This page names no other host.',
    add: 'Another host',
    allow: 'Allow',
    failed: 'The hosts were not changed',
  },
};

export type PublishingText = typeof english;

const chinese: PublishingText = {
  failed: '操作未完成',
  publish: '发布',
  republish: '发布当前版本',
  unpublish: '取消发布',
  title: '发布此页面',
  intro: '访客看到的是页面现在的样子。之后的修改在再次发布前不会公开。',
  current: '已发布，且为最新版本。',
  outdated: '已发布。此后页面或其权限有变动。',
  address: '发布地址',
  copy: '复制地址',
  copied: '已复制',
  open: '打开已发布的页面',
  anyone: '任何知道地址的人都可以',
  onlyView: '查看页面。它不访问任何数据表。',
  isNew: '新增',
  workflow: (name) => `启动工作流“${name}”`,
  workflowDetail: '在其启用期间，可传入任意输入并读取其响应',
  verbs: {
    describe: (table) => `查看“${table}”有哪些字段`,
    list: (table) => `读取“${table}”的记录`,
    summarise: (table) => `查看“${table}”的统计数字`,
    add: (table) => `向“${table}”添加记录`,
    update: (table) => `修改“${table}”的记录`,
    remove: (table) => `删除“${table}”的记录`,
  },
  measures: { count: '记录数', sum: '总和', average: '平均值', min: '最小值', max: '最大值' },
  summary: (measure, { field, by }) => `${field ? `${field} 的` : ''}${measure}${by ? `，按 ${by} 分组` : ''}`,
  fields: (names) => `字段：${names.join('、')}`,
  only: (conditions) => `仅限 ${conditions}`,
  link: (name) => `前往“${name}”（在其发布期间）`,
  imagesFrom: (origin) => `从 ${origin} 加载图片`,
  export: '导出为 React',
  exportHint: '一个 Vite 项目，包含此页面链接到的页面及它们能读取的记录，不含工作流',
  images: {
    title: '远程图片',
    intro: '此页面只从你允许的主机加载图片。页面代码可以向已允许的主机发送数据。',
    none: '此页面没有引用其他主机。',
    add: '其他主机',
    allow: '允许',
    failed: '未能更改主机',
  },
};

export function usePublishingText(): PublishingText {
  return usePreferences().language === 'zh' ? chinese : english;
}

/** The fields and rows that a grant is limited to. */
export function grantDetail({ fields = [], where, summary }: Grant, text: PublishingText): string {
  const what = summary
    ? text.summary(text.measures[summary.measure], summary)
    : fields.length > 0 && text.fields(fields);
  return [what, where && text.only(conditions(where))].filter(Boolean).join(' · ');
}

function conditions(where: Where): string {
  const clauses = Object.entries(where).flatMap(([field, wanted]) => {
    if (typeof wanted !== 'object' || wanted === null) return `${field} = ${JSON.stringify(wanted)}`;
    return Object.entries(wanted).map(([bound, value]) => `${field} ${bound === 'min' ? '≥' : '≤'} ${value}`);
  });
  return clauses.join(', ');
}
