import { createContext, use } from 'react';

export type Language = 'en' | 'zh';

export const LanguageContext = createContext<Language>('en');

const en = {
  menu: 'Menu',
  submit: 'Submit',
  submitted: 'Thank you!',
  choose: 'Select…',
  required: 'This field is required.',
  invalid: 'Enter a valid value.',
  email: 'Enter an email address, like name@example.com.',
  url: 'Enter a web address, like https://example.com.',
  tel: 'Enter a valid phone number.',
  atLeast: (limit: string): string => `Enter ${limit} or more.`,
  atMost: (limit: string): string => `Enter ${limit} or less.`,
};

export type Phrases = typeof en;

const zh: Phrases = {
  menu: '菜单',
  submit: '提交',
  submitted: '感谢您的填写！',
  choose: '请选择',
  required: '此项为必填项',
  invalid: '请输入有效的内容',
  email: '请输入有效的邮箱地址，如 name@example.com',
  url: '请输入有效的网址，如 https://example.com',
  tel: '请输入有效的电话号码',
  atLeast: (limit: string): string => `不能小于 ${limit}`,
  atMost: (limit: string): string => `不能大于 ${limit}`,
};

/** Everything that materials say of their own accord, in the page's language. */
export function usePhrases(): Phrases {
  return { en, zh }[use(LanguageContext)];
}
