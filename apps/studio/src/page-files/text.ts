import { usePreferences } from '../preferences/preferences.ts';

const english = {
  import: 'Import a page',
  confirm: 'Import',
  intro:
    'A TinyEngine page, a lowcode-engine page or project, or a page from Mortise. It downloads again as the same file, with only your edits changed.',
  file: 'Page file',
  chooseFile: 'Choose or drop a .json file',
  materials: 'Materials, if you have them',
  chooseMaterials: 'bundle.json or assets.json',
  materialsHint: 'With them, the agent knows every component of your platform, and its props.',
  tooLarge: (name: string): string => `${name} is over 20 MB.`,
  notText: (name: string): string => `${name} is not UTF-8. Save it as UTF-8.`,
  download: 'Download as JSON',
  notDownloaded: 'The page could not be downloaded',
};

const chinese: typeof english = {
  import: '导入页面',
  confirm: '导入',
  intro: '支持 TinyEngine 页面、lowcode-engine 页面或项目，以及 Mortise 页面。下载时仍是同一个文件，只有你的修改会变。',
  file: '页面文件',
  chooseFile: '选择或拖入 .json 文件',
  materials: '物料（可选）',
  chooseMaterials: 'bundle.json 或 assets.json',
  materialsHint: '有了物料，智能体就能了解你平台的全部组件及其属性。',
  tooLarge: (name) => `${name} 超过了 20 MB。`,
  notText: (name) => `${name} 不是 UTF-8 编码，请另存为 UTF-8。`,
  download: '下载 JSON',
  notDownloaded: '无法下载页面',
};

export function usePageFileText(): typeof english {
  return usePreferences().language === 'zh' ? chinese : english;
}
