import { catalog } from '@mortise/materials';
import { emptyPage, grantsOf, MemoryTables } from '@mortise/pages';
import axe from 'axe-core';
import { openPage } from '../../../../packages/pages/src/pages.fixture.ts';

const firstNames = ['Ada', 'Bram', 'Chen', 'Dara', 'Emil', 'Faye', 'Gus', 'Hana'];
const lastNames = ['Okafor', 'Lind', 'Moreau', 'Tanaka', 'Silva'];
const statuses = ['Active', 'Trial', 'Lead', 'Churned'];

export const customers = {
  name: 'customers',
  fields: [
    { name: 'name', type: 'text', required: true },
    { name: 'email', type: 'email' },
    { name: 'status', type: 'select', options: statuses },
    { name: 'revenue', type: 'number', currency: 'USD' },
    { name: 'joined', type: 'date' },
    { name: 'vip', label: 'VIP', type: 'checkbox' },
  ],
  rows: Array.from({ length: 40 }, (_, index) => ({
    name: `${firstNames[index % 8]} ${lastNames[index % 5]}`,
    email: `customer${index + 1}@example.com`,
    status: statuses[index % 4],
    revenue: (index + 1) * 250,
    // Nobody joined in March.
    joined: `2026-0${[1, 2, 4, 5, 6][index % 5]}-${10 + (index % 18)}`,
    vip: index % 7 === 0,
  })),
};

export const dashboard = `<Shell brand='Northwind' links={[{label:'Customers',icon:'users'},{label:'Reports',icon:'chart',href:'page:Reports'},{label:'Settings',icon:'settings'}]}>
<Header title='Customers' subtitle='Everyone who pays us, or soon will'><Button variant='secondary' href='page:Reports'>Reports</Button>
<Dialog title='New customer'><Form table='customers' success='Customer added.'/></Dialog></Header>
<Grid><Stat label='Customers' table='customers' note='+12% this month' tone='success'/><Stat label='Revenue' table='customers' field='revenue'/>
<Stat label='Active' table='customers' where={{status:'Active'}}/><Stat label='Churn' value='2.4%' note='-0.3 points'/></Grid>
<Grid><Chart title='Revenue by month' type='area' table='customers' field='revenue' by='joined' period='month'/>
<Chart title='By status' type='donut' table='customers' by='status'/></Grid>
<Table title='All customers' table='customers' pageSize={6} allow={['add','update','remove']}/></Shell>`;

export const settings = `<Header title='项目设置' subtitle='管理成员、额度与通知'><Avatar name='林 晓'/><Button>发布</Button></Header>
<Steps items={['填写资料','邀请成员','上线']} current={2}/><Alert tone='warning' title='额度即将用完'>本月还剩 8% 的调用次数。</Alert>
<Tabs><Tab label='概览'><Grid><Card title='基本信息'><Details items={{负责人:'林晓',预算:128000,已验收:true,备注:''}}/><Divider/><Progress label='完成度' value={64}/></Card>
<Card title='通知'><Form resetLabel='重置'><Field label='邮件通知' type='switch' hint='有新评论时发送邮件' value/><Field label='短信通知' type='switch'/>
<Field label='提醒频率' type='slider' min={1} max={10} value={3}/><Field label='渠道' type='multiselect' options={['网页','微信','飞书']} value={['微信']}/></Form></Card></Grid>
<Chart title='季度收入' labels={['一季度','二季度','三季度','四季度']} values={{华东:[120000,150000,-20000,210000],华南:[90000,110000,130000,160000],华北:[40000,60000,80000,70000]}}/>
<Table rows={[['任务','状态:badge','费用:CNY','截止'],['首页改版','进行中',12000,'2026-03-01'],['支付接入','已完成',8600.5,'2026-02-11']]}/>
<Card><Empty title='还没有附件'>上传的文件会显示在这里。<Button variant='secondary'>上传</Button></Empty></Card></Tab><Tab label='成员'><Icon name='users'/></Tab></Tabs>`;

/** Throws unless the markup is valid. */
export async function pageOf(markup, fields = {}) {
  const { edit, page } = openPage({ ...emptyPage(), ...fields }, catalog);
  await edit([{ op: 'insert', markup }]);
  return page();
}

/** Opens markup in the served frame, with the customers behind its bridge under no grants but the page's own. */
export async function openApp(served, markup, { state, ...options } = {}) {
  const page = await pageOf(markup, state && { state });
  const tables = new MemoryTables([customers], grantsOf(page, catalog, [customers]));
  const opened = await served.open(page, options);
  const requests = [];
  const host = { answer: (request) => tables.request(request) };
  await opened.tab.exposeFunction('answer', async (request) => {
    requests.push(request);
    try {
      return { type: 'answer', answer: await host.answer(request) };
    } catch ({ message }) {
      return { type: 'refusal', message };
    }
  });
  await opened.tab.evaluate(() => {
    bridge.onmessage = async ({ data }) => bridge.postMessage({ id: data.id, ...(await answer(data.request)) });
  });
  tables.subscribe((table) => opened.tab.evaluate((table) => bridge.postMessage({ type: 'changed', table }), table));
  return { ...opened, tables, requests, host };
}

/** What axe rates serious or critical, and how far the page is wider than its frame. */
export async function audit(frame) {
  if (!(await frame.evaluate(() => 'axe' in window))) await frame.evaluate(axe.source);
  return frame.evaluate(async () => {
    const { violations } = await window.axe.run('.m-theme', { resultTypes: ['violations'] });
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const { scrollWidth, clientWidth } = document.documentElement;
    const overflow = scrollWidth > clientWidth ? [`${scrollWidth - clientWidth}px too wide`] : [];
    return [...overflow, ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)];
  });
}
