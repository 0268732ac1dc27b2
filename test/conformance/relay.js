// The suite starts a client process for each scenario, all at once. This one hands the scenario to the test's
// process, which has the client loaded already.
const { CLIENT_URL, MCP_CONFORMANCE_SCENARIO: scenario, MCP_CONFORMANCE_CONTEXT: context = '{}' } = process.env;

process
  .getBuiltinModule('node:http')
  .request(CLIENT_URL, { method: 'POST' }, (response) => response.resume())
  .end(JSON.stringify({ scenario, url: process.argv.at(-1), context: JSON.parse(context) }));
