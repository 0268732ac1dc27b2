import path from 'node:path';
import { checkProject } from './check-project.ts';

const folderIn = (variable: string): string | undefined => process.env[variable] && path.resolve(process.env[variable]);

try {
  const root = path.resolve(process.argv[2] ?? path.join(import.meta.dirname, '..'));
  const report = checkProject(root, { sdk: folderIn('OHOS_SDK_DIR') || undefined, corpus: folderIn('MORTISE_CORPUS') });
  for (const { file, line, message } of report.findings) console.log(`${file}${line ? `:${line}` : ''}: ${message}`);
  for (const omission of report.leftOut) console.log(`Left out: ${omission}`);
  console.log(`Checked ${report.sources} ArkTS files and the manifests. Errors: ${report.findings.length}.`);
  process.exitCode = report.findings.length > 0 ? 1 : 0;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
