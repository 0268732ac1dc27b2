const WORDS = 'the order table keeps each row until a person confirms that its total and address are right'.split(' ');

const words = (seed: number, length: number): string =>
  Array.from({ length }, (_, index) => WORDS[(seed * 7 + index * 5) % WORDS.length]).join(' ');

const row = (n: number): string =>
  `| ${n} | **${words(n, 2)}** | \`field_${n}\` | ${words(n + 1, 5)} | $${n * 13}.50 |\n`;
const TABLE_HEAD = '| Id | Name | Field | Note | Price |\n|---|---|---|---|--:|\n';

const typescript = (n: number): string => `/** ${words(n, 8)} */
export async function load${n}(id: string, limit = ${n}): Promise<Order[]> {
  const response = await fetch(\`/api/orders/\${id}?limit=\${limit}\`);
  if (!response.ok) throw new Error('${words(n, 4)}');
  return (await response.json()).filter((order: Order) => order.total > ${n}.5);
}
`;

const python = (n: number): string => `def total_${n}(orders, rate=0.${n}):
    """${words(n, 8)}"""
    paid = [order for order in orders if order.status == "paid"]
    return sum(order.total for order in paid) * (1 + rate)
`;

const section = (n: number): string => `## ${n}. ${words(n, 4)}

${words(n, 30)}, **${words(n + 1, 3)}** and \`option_${n}\`. See [the guide](https://example.com/${n}) for ${words(n + 2, 25)}.

${[1, 2, 3, 4].map((item) => `- *${words(n + item, 2)}*: ${words(n * item, 12)}`).join('\n')}

${n % 2 ? `\`\`\`python\n${python(n)}` : `\`\`\`ts\n${typescript(n)}`}\`\`\`

> ${words(n, 20)}.

${n % 3 ? `这一节说明订单表的第 ${n} 条规则，确认金额和地址之后才会保存。\n` : TABLE_HEAD + [1, 2, 3, 4].map(row).join('')}
`;

function repeat(piece: (n: number) => string, length: number): string {
  let text = '';
  for (let n = 1; text.length < length; n++) text += piece(n);
  return text;
}

export const ANSWERS = {
  'mixed, 40 KB': repeat(section, 40_000),
  'table, 10 KB': TABLE_HEAD + repeat(row, 10_000),
  'code, 10 KB': `\`\`\`ts\n${repeat(typescript, 10_000)}\`\`\`\n`,
};

/** Prose and a list, which need no lazy part, so that what is timed is the list of messages. */
export const shortAnswer = (n: number): string =>
  `${words(n, 20 + (n % 5) * 25)}.\n\n${`- **${words(n, 2)}** ${words(n, 9)}\n`.repeat(n % 4)}`;
