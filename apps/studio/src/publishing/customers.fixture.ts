export const customersTable = {
  op: 'create',
  table: 'customers',
  fields: [
    { name: 'name', label: 'Name', type: 'text', required: true },
    { name: 'city', label: 'City', type: 'text' },
    { name: 'sales', label: 'Sales', type: 'number' },
  ],
  rows: [
    ['Ada', 'London', 120],
    ['Grace', 'Boston', 80],
  ],
};

export const customersPage = [
  {
    op: 'page',
    state: { query: '' },
    dataSource: { found: { table: 'customers', search: '{state.query}', sort: '-sales' } },
  },
  {
    op: 'insert',
    markup: `<Section title="Customers">
      <Field label="Find" bind="state.query"/>
      <Text className="names">Found: {data.found.rows.map((row) => row.name).join(', ')}</Text>
      <Table table="customers"/>
      <Chart title="Sales" table="customers" by="city" field="sales"/>
      <Form table="customers"/>
      <Button href="page:About us">About</Button>
    </Section>`,
  },
];

/** Makes a page through the API, and answers its id. */
export async function createPage(api, name, ops) {
  const { id } = await api('POST', '/pages', { name });
  const { error } = await api('POST', `/pages/${id}/edits`, { ops });
  if (error) throw new Error(error.message);
  return id;
}

export async function publish(api, id) {
  const { offer } = await api('GET', `/pages/${id}/publication`);
  return (await api('PUT', `/pages/${id}/publication`, { digest: offer.digest })).published.path;
}

export async function addCustomer(view, name, city) {
  await view.getByRole('textbox', { name: 'Name' }).fill(name);
  await view.getByRole('textbox', { name: 'City' }).fill(city);
  await view.getByRole('spinbutton', { name: 'Sales' }).fill('500');
  await view.getByRole('button', { name: 'Submit' }).click();
}
