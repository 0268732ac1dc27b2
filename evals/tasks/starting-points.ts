import type { Task } from '../harness/task.ts';

export const bikeShop = `
<Navbar id="nav" brand="Spoke and Chain" />
<Hero id="hero" title="Repairs while you wait" subtitle="Open Tuesday to Saturday">
  <Button id="book" href="#contact">Book a repair</Button>
</Hero>
<Section id="prices" title="Service plans"><Grid id="plans" columns={3}>
  <Plan id="basic" name="Tune-up" price="$39" />
  <Plan id="full" name="Overhaul" price="$127" />
  <Plan id="electric" name="E-bike check" price="$64" />
</Grid></Section>
<Section id="faq" title="Common questions">
  <Faq id="warranty" question="Is the work guaranteed?">Yes, for ninety days.</Faq>
  <Faq id="loan" question="Can I borrow a bike?">Yes, with a deposit.</Faq>
</Section>
<Section id="contact" title="Write to us" anchor="contact"><Form id="form" submitLabel="Send" success="We will reply soon.">
  <Field id="name" label="Name" /><Field id="email" label="Email" type="email" />
</Form></Section>
<Footer id="footer" brand="Spoke and Chain">12 Mill Lane</Footer>`;

export const teaHouse = `
<Navbar id="nav" brand="山间茶舍" />
<Hero id="hero" title="一杯好茶，慢慢喝" subtitle="每天十点开门">
  <Button id="book" href="#contact">预订座位</Button>
</Hero>
<Section id="prices" title="本季茶单"><Grid id="plans" columns={3}>
  <Plan id="green" name="龙井" price="¥58" />
  <Plan id="dark" name="普洱" price="¥46" />
  <Plan id="oolong" name="大红袍" price="¥93" />
</Grid></Section>
<Section id="reviews" title="茶客留言"><Quote id="quote" author="一位常客">安静，茶也地道。</Quote></Section>
<Footer id="footer" brand="山间茶舍">青石巷 8 号</Footer>`;

type Table = NonNullable<Task['tables']>[number];

export const orders = (table: string): Table => ({
  table,
  fields: [
    { name: 'customer', label: 'Customer', type: 'text' },
    { name: 'amount', label: 'Amount', type: 'number' },
    { name: 'status', label: 'Status', type: 'select', options: ['Open', 'Paid'] },
  ],
  rows: [
    ['Harbour Cafe', 310, 'Paid'],
    ['Elm School', 145, 'Open'],
    ['North Garage', 272, 'Open'],
  ],
});

export const stock = (table: string): Table => ({
  table,
  fields: [
    { name: 'item', label: '品名', type: 'text' },
    { name: 'quantity', label: '数量', type: 'number' },
  ],
  rows: [
    ['打印纸', 120],
    ['订书机', 7],
    ['白板笔', 46],
  ],
});
