import { startServer } from '../built-server.ts';
import { median } from '../median.ts';

const ROUNDS = 5;

/** From spawning the process on an empty data folder to the answer to its first request, which reads the store. */
export async function measureStart(): Promise<string> {
  const times: number[] = [];
  const cpu: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const started = performance.now();
    const server = await startServer();
    await server.call('/pages');
    times.push(performance.now() - started);
    cpu.push(server.cpuMs());
    await server.close();
  }
  return `From start to first answer: ${median(times).toFixed(0)} ms, the median of ${ROUNDS}, with ${median(cpu).toFixed(0)} ms of CPU.`;
}
