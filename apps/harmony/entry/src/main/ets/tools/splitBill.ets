import type { common } from '@kit.AbilityKit';
import type { CardRegistryEntry, Tool, ToolOutput } from 'agent_runtime';

interface Bill {
  total: number;
  people: number;
}

interface Share {
  count: number;
  amount: string;
}

const MOST_PEOPLE = 30;

/** The cents that do not divide go one each to some of the people, so the shares add up to the total. */
function sharesOf(bill: Bill): Share[] {
  const cents = Math.round(bill.total * 100);
  const each = Math.floor(cents / bill.people);
  const odd = cents % bill.people;
  const shares: Share[] = [
    { count: bill.people - odd, amount: (each / 100).toFixed(2) },
    { count: odd, amount: ((each + 1) / 100).toFixed(2) },
  ];
  return shares.filter((share: Share) => share.count > 0);
}

export function splitBillTool(context: common.Context): Tool {
  return {
    name: 'split_bill',
    title: context.resourceManager.getStringSync($r('app.string.bill_title')),
    description: 'Splits a bill evenly, to the cent, and shows the user a card on which to change it.',
    inputSchema: {
      type: 'object',
      properties: {
        total: { type: 'number', minimum: 0, maximum: 1e12 },
        people: { type: 'integer', minimum: 1, maximum: MOST_PEOPLE },
      },
      required: ['total', 'people'],
    },
    annotations: { readOnlyHint: true },
    callback: (bill: Bill): ToolOutput => ({
      content: [{ type: 'text', text: { total: bill.total, people: bill.people, shares: sharesOf(bill) } }],
    }),
  };
}

export function splitBillCard(context: common.Context): CardRegistryEntry {
  const words = (resource: Resource): string => context.resourceManager.getStringSync(resource);
  return {
    name: 'bill',
    tool: 'split_bill',
    template: {
      component: 'Column',
      children: [
        {
          component: 'Table',
          title: words($r('app.string.bill_title')),
          rows: '${/shares}',
          columns: [
            { key: 'count', label: words($r('app.string.bill_people')) },
            { key: 'amount', label: words($r('app.string.bill_each')) },
          ],
        },
        { component: 'TextField', label: words($r('app.string.bill_total')), value: '${/total}', required: true },
        { component: 'Slider', label: words($r('app.string.bill_people')), value: '${/people}', min: 1, max: MOST_PEOPLE },
        { component: 'Button', child: words($r('app.string.bill_again')), action: 'split_again', variant: 'primary' },
      ],
    },
  };
}
