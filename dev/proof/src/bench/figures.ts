import { sortBy, times } from 'lodash';
import { SeenRequest } from '@internal/sandbox';

/** One line of the report. Without a limit, it only informs. */
export interface Figure {
  name: string;
  value: number;
  unit?: string;
  atMost?: number;
  atLeast?: number;
  /** The measurements that the value comes from. */
  basis?: string;
}

export type Report = (figures: Figure[]) => void;

/** Reports its figures as it gets them. */
export type Row = (report: Report) => Promise<void>;

export interface Timing {
  ms: number;
  /** Of this process, on all its threads. */
  cpuMs: number;
}

export const meetsTarget = ({
  value,
  atMost = Infinity,
  atLeast = -Infinity,
}: Figure): boolean => value <= atMost && value >= atLeast;

export function median(values: number[]): number {
  return sortBy(values)[Math.floor(values.length / 2)];
}

export function medianTiming(samples: Timing[]): Timing {
  return {
    ms: median(samples.map(({ ms }) => ms)),
    cpuMs: median(samples.map(({ cpuMs }) => cpuMs)),
  };
}

export const showMs = ({ ms }: Pick<Timing, 'ms'>): string =>
  `${ms.toFixed(ms < 100 ? 1 : 0)} ms`;

export const showCpu = ({ cpuMs }: Pick<Timing, 'cpuMs'>): string =>
  `${showMs({ ms: cpuMs })} of CPU`;

export async function timed(work: () => Promise<unknown>): Promise<Timing> {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  return { ms: performance.now() - start, cpuMs: (user + system) / 1000 };
}

/** Samples each side in turn, so that a change in the machine's load falls on all. */
export async function interleaved<Side extends string, Sample>(
  repeats: number,
  sides: Record<Side, () => Promise<Sample>>,
): Promise<Record<Side, Sample[]>> {
  const samples = {} as Record<Side, Sample[]>;
  for (const names of times(repeats, () => Object.keys(sides) as Side[])) {
    for (const name of names) {
      (samples[name] ??= []).push(await sides[name]());
    }
  }
  return samples;
}

/** The longest run of requests of which each could have waited for the last. */
export function roundsOf(requests: SeenRequest[], latency: number): number {
  let [rounds, answeredAt] = [0, 0];
  for (const { at } of requests) {
    if (at >= answeredAt) {
      [rounds, answeredAt] = [rounds + 1, at + latency];
    }
  }
  return rounds;
}

/** A wrong answer is no measurement, however fast it came. */
export function requireThat(holds: boolean, what: string, seen: unknown): void {
  if (!holds) {
    const shown = JSON.stringify(seen).slice(0, 2000);
    throw new Error(`Expected ${what}, and got ${shown}`);
  }
}
