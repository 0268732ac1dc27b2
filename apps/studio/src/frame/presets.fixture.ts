import { emptyPage, readMarkup } from '@mortise/pages';

const markup = `
<Navbar brand="Fernway" icon="leaf" links={[{label:'Product',href:'#product'},{label:'Pricing',href:'#pricing'}]}><Button href="#start">Get started</Button></Navbar>
<Hero badge="New for small teams" title="Every trip, planned in one place" subtitle="Book travel, split costs and keep receipts together, so nobody chases a spreadsheet.">
  <Button href="#start">Start free</Button><Button variant="secondary" href="#product">See how it works</Button>
</Hero>
<Section anchor="product" title="Less admin, more travel" subtitle="Three things that give your team its evenings back.">
  <Grid>
    <Feature icon="calendar" title="One itinerary">Flights, rooms and meetings on a timeline that everyone shares.</Feature>
    <Feature icon="card" title="Costs that add up">Each receipt finds its trip and its budget by itself.</Feature>
    <Feature icon="shield" title="Policy built in">People see only what they may book, so approvals take seconds.</Feature>
  </Grid>
</Section>
<Section anchor="pricing" tone="muted" title="Simple pricing">
  <Grid>
    <Plan name="Solo" price="$0" period="/month" features={['3 trips a year','Receipt scanning']}><Button href="#start">Start free</Button></Plan>
    <Plan name="Team" price="$12" period="/person" featured badge="Popular" features={['Unlimited trips','Shared budgets','Approvals']}><Button href="#start">Choose Team</Button></Plan>
    <Plan name="Company" price="$24" period="/person" features={['Single sign-on','Accounting export']}><Button href="#start">Talk to us</Button></Plan>
  </Grid>
</Section>
<Logos title="Trusted by teams that move" names={['Alder','Birchline','Cedar & Co','Larch']}/>
<Cta anchor="start" title="Plan your next trip" subtitle="It takes two minutes."><Button href="#pricing">Get started</Button><Link href="#product">Learn more</Link></Cta>
<Footer brand="Fernway" links={[{label:'Pricing',href:'#pricing'}]}>A sample page.</Footer>`;

let ids = 0;
const withId = (node) =>
  node.componentName
    ? { ...node, id: `n${ids++}`, children: Array.isArray(node.children) ? node.children.map(withId) : node.children }
    : node;

/** The page that docs/styles.md shows. */
export const sample = { ...emptyPage(), children: readMarkup(markup).nodes.map(withId) };
