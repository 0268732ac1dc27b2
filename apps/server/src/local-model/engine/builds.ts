import { existsSync } from 'node:fs';
import { AgentError } from '@mortise/agent';

export interface Machine {
  platform: string;
  arch: string;
  hasGpu: boolean;
}

// Vulkan drives NVIDIA, AMD and Intel cards alike and needs only their driver. CUDA's builds are many times
// the size and need a toolkit. The engine falls back to the CPU build when the GPU build does not start.
const BUILDS: Record<string, { always: string; withGpu?: string }> = {
  'darwin arm64': { always: 'mac-arm64-metal' },
  'darwin x64': { always: 'mac-x64' },
  'linux arm': { always: 'linux-armv7l' },
  'linux arm64': { always: 'linux-arm64' },
  'linux riscv64': { always: 'linux-riscv64' },
  'linux x64': { always: 'linux-x64', withGpu: 'linux-x64-vulkan' },
  'win32 arm64': { always: 'win-arm64' },
  'win32 x64': { always: 'win-x64', withGpu: 'win-x64-vulkan' },
};

export function thisMachine(): Machine {
  const { platform, arch } = process;
  const hasGpu = platform !== 'linux' || ['/dev/dri/renderD128', '/dev/nvidiactl'].some((device) => existsSync(device));
  return { platform, arch, hasGpu };
}

/** The prebuilt `@node-llama-cpp/` packages that a machine can use. */
export function buildsFor({ platform, arch, hasGpu }: Machine): string[] {
  const builds = BUILDS[`${platform} ${arch}`];
  if (!builds) {
    throw new AgentError(
      'not_configured',
      `The local model's engine has no build for ${platform} on ${arch}. Use a model endpoint instead.`,
    );
  }
  return hasGpu && builds.withGpu ? [builds.always, builds.withGpu] : [builds.always];
}
