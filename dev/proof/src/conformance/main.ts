import { parseArgs } from 'node:util';
import { healthVerdicts } from './healthVerdicts';
import { kustomizationEdits } from './kustomizationEdits';
import { Figure, Measure, meetsTarget } from './measure';
import { repositories } from './repositories';
import { schemaValidation } from './schemaValidation';

/** By the name that selects one on the command line. */
const MEASURES: Record<string, Measure> = {
  health: healthVerdicts,
  kustomizations: kustomizationEdits,
  repositories,
  schemas: schemaValidation,
};

const MISSES_SHOWN = 10;

function print(figure: Figure, verbose?: boolean): void {
  const { name, total, misses, target } = figure;
  const right = total - misses.length;
  const share = `${((100 * right) / total).toFixed(2)}%`;
  console.log(
    `${meetsTarget(figure) ? 'ok  ' : 'FAIL'} ${name}: ${right} of ${total} (${share}, target ${100 * target}%)`,
  );
  const shown = verbose
    ? misses
    : misses.slice(0, meetsTarget(figure) ? 0 : MISSES_SHOWN);
  shown.forEach(miss => console.log(`       ${miss}`));
}

async function main(): Promise<boolean> {
  const { values, positionals } = parseArgs({
    options: { verbose: { type: 'boolean' } },
    allowPositionals: true,
  });
  const known = Object.keys(MEASURES);
  const unknown = positionals.find(name => !known.includes(name));
  if (unknown) {
    console.error(
      `There is no measure "${unknown}". Choose from: ${known.join(', ')}.`,
    );
    return false;
  }
  const corpus = process.env.CORPUS_DIR;
  if (!corpus) {
    console.log('CORPUS_DIR is not set, so conformance was not measured.');
    return true;
  }
  const figures: Figure[] = [];
  for (const name of positionals.length > 0 ? positionals : known) {
    for (const figure of await MEASURES[name](corpus)) {
      print(figure, values.verbose);
      figures.push(figure);
    }
  }
  return figures.every(meetsTarget);
}

main().then(
  passed => process.exit(passed ? 0 : 1),
  cause => {
    console.error(cause);
    process.exit(1);
  },
);
