import { usePreferences } from '../../preferences/preferences.ts';

const english = {
  title: 'Workflows',
  create: 'New workflow',
  none: 'No workflows yet',
  untitled: 'Untitled workflow',
  name: 'Workflow name',
  active: 'Active',
  deleteDetail: 'The workflow, its runs and its conversations will be deleted. This cannot be undone.',
  inbox: {
    title: 'Approvals',
    none: { title: 'Nothing is waiting', detail: 'When a run reaches an approval node, its question shows here.' },
    approver: (name: string) => `For ${name}`,
    comment: 'Comment (optional)',
    approve: 'Approve',
    reject: 'Reject',
    view: 'View the run',
  },
  secrets: {
    title: 'Secrets',
    intro: 'An HTTP request uses one as {{secrets.NAME}}. It goes only to its hosts, and is never shown again.',
    none: { title: 'No secrets yet', detail: 'Keep API keys here, where neither a graph nor the model sees them.' },
    add: 'Add a secret',
    replace: 'Replace',
    name: 'Name',
    nameRule: 'Capitals, digits and underscores',
    taken: (name: string) => `${name} exists. Replace it from the list, or choose another name.`,
    value: 'Value',
    hosts: 'Hosts that it may be sent to, one a line',
    deleteDetail: 'Requests that use it will fail. This cannot be undone.',
  },
};

const chinese: typeof english = {
  title: '工作流',
  create: '新建工作流',
  none: '还没有工作流',
  untitled: '未命名工作流',
  name: '工作流名称',
  active: '已启用',
  deleteDetail: '工作流及其运行记录和对话都将被删除，且无法恢复。',
  inbox: {
    title: '审批',
    none: { title: '没有待办审批', detail: '运行到审批节点时，问题会显示在这里。' },
    approver: (name) => `审批人：${name}`,
    comment: '意见（可选）',
    approve: '批准',
    reject: '驳回',
    view: '查看运行',
  },
  secrets: {
    title: '密钥',
    intro: 'HTTP 请求以 {{secrets.NAME}} 引用密钥。它只发往指定主机，保存后不再显示。',
    none: { title: '还没有密钥', detail: '把 API 密钥存在这里，流程图和模型都看不到它。' },
    add: '添加密钥',
    replace: '替换',
    name: '名称',
    nameRule: '大写字母、数字和下划线',
    taken: (name) => `${name} 已存在。请在列表中替换它，或换一个名称。`,
    value: '值',
    hosts: '允许发往的主机，每行一个',
    deleteDetail: '使用它的请求将会失败，且无法恢复。',
  },
};

export function useListText(): typeof english {
  return usePreferences().language === 'zh' ? chinese : english;
}
