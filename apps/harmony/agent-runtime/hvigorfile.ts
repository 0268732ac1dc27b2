import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { harTasks } from '@ohos/hvigor-ohos-plugin';

// This cannot make the bundle itself: the Node inside DevEco Studio is too old for the bundler.
if (!existsSync(join(__dirname, 'src/main/ets/dist/core.js'))) {
  throw new Error(
    'The agent core is not built yet. With Node 20.19 or later, run "npm ci" and "npm run build:harmony" at the root of the repository, then sync again.',
  );
}

export default { system: harTasks, plugins: [] };
