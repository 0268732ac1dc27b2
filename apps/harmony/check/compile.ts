import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import ts from 'typescript';
import type { Finding, Project } from './project.ts';
import { ETS_SYNTAX } from './syntax.ts';

/** The open SDK has no Core Speech Kit. */
export const SPEECH_FILE = 'agent-runtime/src/main/ets/voice/SpeechEngine.ets';
/** These rules rest on inferred types, and cry wolf where declarations are missing. */
const NEEDS_TYPES = /arkts-no-(any-unknown|implicit-return-types|untyped-obj-literals)/;

/** Parses and lints every `.ets` file with ArkTS's own compiler. With `sdk`, its `ets` folder, it checks types too. */
export function compile(project: Project, sdk: string | undefined): Finding[] {
  const cache = mkdtempSync(path.join(tmpdir(), 'mortise-arkts-'));
  try {
    const sources = project.matching(/\.ets$/).map((file) => path.join(project.root, file));
    const options = optionsFor(project, sdk, cache);
    const rootNames = [...sources, ...(sdk ? componentDeclarations(sdk) : [])];
    const builder = ts.createIncrementalProgramForArkTs({
      rootNames,
      options,
      host: ts.createIncrementalCompilerHost(options),
    });
    const program = builder.getProgram();
    const isTyped = (file: string): boolean => sdk !== undefined && file !== SPEECH_FILE;

    const files = sources.map((file) => program.getSourceFile(file));
    const describe = (diagnostic: ts.Diagnostic): Finding => findingOf(diagnostic, project);
    const syntax = files.flatMap((file) => program.getSyntacticDiagnostics(file)).map(describe);
    const lint = ts.ArkTSLinter_1_1.runArkTSLinter(builder, undefined, undefined, 'ArkTS_1_1').map(describe);
    const declarations = program.getSourceFile(path.join(project.root, 'agent-runtime/src/main/ets/dist/core.d.ts'));
    const types = sdk ? [...files, declarations].flatMap((file) => program.getSemanticDiagnostics(file)) : [];
    return [
      ...syntax,
      ...lint.filter(({ file, message }) => project.files.includes(file) && (isTyped(file) || isTypeless(message))),
      ...types
        .filter(({ category }) => category === ts.DiagnosticCategory.Error)
        .map(describe)
        .filter(({ file }) => isTyped(file)),
    ];
  } finally {
    rmSync(cache, { recursive: true });
  }
}

function isTypeless(message: string): boolean {
  return message.includes('(arkts-') && !NEEDS_TYPES.test(message);
}

function componentDeclarations(sdk: string): string[] {
  const folder = path.join(sdk, 'component');
  return readdirSync(folder).flatMap((name) => (name.endsWith('.d.ts') ? path.join(folder, name) : []));
}

function optionsFor(project: Project, sdk: string | undefined, cache: string): ts.CompilerOptions {
  const loader = sdk && path.join(sdk, 'build-tools/ets-loader');
  const ets =
    loader && ts.readConfigFile(path.join(loader, 'tsconfig.json'), ts.sys.readFile).config.compilerOptions.ets;
  const kits = sdk ? ['api', 'kits', 'arkts'].map((folder) => path.join(sdk, folder, '*')) : [];
  return {
    target: ts.ScriptTarget.ES2021,
    lib: ['lib.es2021.d.ts'],
    module: ts.ModuleKind.ES2020,
    moduleResolution: ts.ModuleResolutionKind.NodeJs,
    types: [],
    noEmit: true,
    alwaysStrict: true,
    experimentalDecorators: true,
    incremental: true,
    tsBuildInfoFile: path.join(cache, 'tsbuildinfo'),
    baseUrl: project.root,
    paths: { agent_runtime: ['agent-runtime/Index.ets'], '*': kits },
    needDoArkTsLinter: true,
    packageManagerType: 'ohpm',
    compatibleSdkVersion: 12,
    etsLoaderPath: loader,
    // With `libs`, the check takes over ten minutes.
    ets: ets ? { ...ets, libs: undefined } : ETS_SYNTAX,
  };
}

function findingOf({ file, start = 0, messageText }: ts.Diagnostic, project: Project): Finding {
  return {
    file: path.relative(project.root, file?.fileName ?? project.root).replaceAll('\\', '/'),
    line: file && file.getLineAndCharacterOfPosition(start).line + 1,
    message: ts.flattenDiagnosticMessageText(messageText, ' '),
  };
}
