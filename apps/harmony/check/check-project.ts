import { existsSync } from 'node:fs';
import path from 'node:path';
import { compile, SPEECH_FILE } from './compile.ts';
import { checkComponents, findStructs } from './components.ts';
import { checkManifestPaths, checkManifestSyntax, checkSchemas } from './manifests.ts';
import { type Finding, Project } from './project.ts';
import { checkPermissions, checkResources } from './resources.ts';
import { parseSources } from './syntax.ts';
import { checkViewTrees } from './view-trees.ts';

export interface Report {
  findings: Finding[];
  /** What was not checked, and how to have it checked. */
  leftOut: string[];
  sources: number;
}

/** `sdk` is an SDK's `ets` folder, and `corpus` holds the manifests' schemas. */
export function checkProject(root: string, { sdk, corpus }: { sdk?: string; corpus?: string }): Report {
  if (sdk && !existsSync(path.join(sdk, 'build-tools/ets-loader/tsconfig.json'))) {
    throw new Error(`OHOS_SDK_DIR is ${sdk}, which is not an SDK's ets folder. Try sdk/default/openharmony/ets.`);
  }
  const project = new Project(root);
  const sources = parseSources(project);
  const unreadable = [...checkManifestSyntax(project)];
  if (unreadable.length > 0) return { findings: unreadable, leftOut: ['all else, until these parse.'], sources: 0 };

  const structs = findStructs(sources);
  const findings = [
    ...compile(project, sdk),
    ...checkComponents(sources, structs),
    ...checkViewTrees(sources, structs),
    ...checkResources(project),
    ...checkPermissions(project),
    ...checkManifestPaths(project),
    ...(corpus ? checkSchemas(project, path.join(corpus, 'harmony/schemas')) : []),
  ];
  const leftOut = [
    sdk
      ? `the types of ${SPEECH_FILE}, whose kit is not in the open SDK.`
      : "types, and the ArkTS rules that rest on them. Set OHOS_SDK_DIR to an API 12 SDK's ets folder.",
    ...(corpus ? [] : ["the manifests' schemas. Set MORTISE_CORPUS to a folder that has harmony/schemas."]),
  ];
  return { findings, leftOut, sources: sources.length };
}
