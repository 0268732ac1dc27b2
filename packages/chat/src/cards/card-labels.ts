import { createContext, use } from 'react';

const english = {
  card: 'Card',
  loading: 'Loading the card',
  cannotShow: 'This card cannot be shown',
  noRenderer: (format: string): string => `There is no renderer for the format “${format}”.`,
  missingComponent: (id: string): string => `Missing component “${id}”`,
  loadImage: 'Load image',
  playVideo: 'Play video',
  playAudio: 'Play audio',
  openInTab: 'Open in a new tab',
  unavailable: 'Not available',
  close: 'Close',
  required: 'This is required.',
  invalid: 'This is not valid.',
  checkFields: 'Check the fields first.',
  value: 'Value',
  options: 'Options',
  filter: 'Filter',
  noMatches: 'No matches',
  table: 'Table',
  chart: 'Chart',
  noRows: 'No data',
  showMore: (rest: number): string => `Show more (${rest} left)`,
  showData: 'Show data',
  showChart: 'Show chart',
  app: (server: string): string => `App from ${server}`,
  noServer: 'This chat has no connection to the app’s MCP server.',
  notAnApp: (uri: string): string => `${uri} holds no HTML.`,
  didNotStart: 'The app did not start. If this page has a content security policy, give the chat a sandboxUrl.',
  wantsTool: (name: string): string => `The app wants to run ${name}`,
  wantsLink: 'The app wants to open a link',
  wantsMessage: 'The app wants to send a message',
  allow: 'Allow',
  decline: 'Decline',
};

export type CardLabels = typeof english;

const chinese: CardLabels = {
  card: '卡片',
  loading: '正在加载卡片',
  cannotShow: '无法显示这张卡片',
  noRenderer: (format) => `没有“${format}”格式的渲染器。`,
  missingComponent: (id) => `缺少组件“${id}”`,
  loadImage: '加载图片',
  playVideo: '播放视频',
  playAudio: '播放音频',
  openInTab: '在新标签页打开',
  unavailable: '不可用',
  close: '关闭',
  required: '此项必填。',
  invalid: '格式不正确。',
  checkFields: '请先检查填写的内容。',
  value: '值',
  options: '选项',
  filter: '筛选',
  noMatches: '没有匹配项',
  table: '表格',
  chart: '图表',
  noRows: '暂无数据',
  showMore: (rest) => `显示更多（还有 ${rest} 行）`,
  showData: '查看数据',
  showChart: '查看图表',
  app: (server) => `来自 ${server} 的应用`,
  noServer: '当前对话未连接到该应用的 MCP 服务器。',
  notAnApp: (uri) => `${uri} 中没有 HTML。`,
  didNotStart: '应用未能启动。如果本页面设置了内容安全策略，请为对话提供 sandboxUrl。',
  wantsTool: (name) => `应用请求运行 ${name}`,
  wantsLink: '应用请求打开链接',
  wantsMessage: '应用请求发送消息',
  allow: '允许',
  decline: '拒绝',
};

export function labelsFor(locale: string): CardLabels {
  return /^zh\b/i.test(locale) ? chinese : english;
}

export const CardLabelsContext = createContext(english);

export function useCardLabels(): CardLabels {
  return use(CardLabelsContext);
}
