import { defaults } from 'lodash';
import { Document, isMap, isPair, Pair, visit } from 'yaml';
import { Source } from './edit/Source';
import { isMapping } from './pointer';
import { readYaml, REPEATED_KEY, YamlFile } from './readYaml';

/** kustomize and Flux write these maps anew, and so join their repeats. */
const JOINED = ['annotations', 'labels'];

const nameOf = ({ key }: Pair) => String(key);

/** A manifest, or a list of them, which has no name. */
const isResource = (document: unknown): document is { metadata?: object } =>
  isMapping(document) &&
  typeof document.kind === 'string' &&
  typeof document.apiVersion === 'string' &&
  !document.apiVersion.startsWith('kustomize.config.k8s.io/');

/** Where a manifest first repeats a key that kustomize refuses. */
function refusedRepeat(document: Document.Parsed): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Map(_, map, ancestors) {
      const seen = new Set<string>();
      const above = ancestors.filter(isPair).map(nameOf);
      const repeat = map.items.find(pair => {
        const [first, second] = [...above, nameOf(pair)];
        const isRepeated = seen.has(nameOf(pair));
        seen.add(nameOf(pair));
        return isRepeated && !(first === 'metadata' && JOINED.includes(second));
      });
      offset ??= (repeat as Pair<Document['contents']>)?.key?.range?.[0];
    },
  });
  return offset;
}

/** The maps of a manifest's metadata that it has twice, joined. The earlier one wins. */
function joinedMaps(document: Document.Parsed) {
  const metadata = document.get('metadata');
  const pairs = isMap(metadata) ? metadata.items : [];
  return Object.fromEntries(
    JOINED.flatMap(name => {
      const maps = pairs
        .filter(pair => nameOf(pair) === name)
        .map(({ value }) => (isMap(value) ? value.toJS(document) : {}));
      return maps.length > 1 ? [[name, defaults({}, ...maps)]] : [];
    }),
  );
}

/**
 * Reads a repository's file as a build does. A key may repeat in a
 * kustomization and in Helm values, where the last one wins, and in a
 * manifest's labels and annotations.
 */
export function readAsBuilt(text: string): YamlFile {
  const strict = readYaml(text);
  if (strict.problem?.message !== REPEATED_KEY) {
    return strict;
  }
  const { documents, problem } = readYaml(text, { lastKeyWins: true });
  const source = problem ? undefined : Source.of(text);
  if (source?.documents.length !== documents.length) {
    return strict;
  }
  for (const [index, object] of documents.entries()) {
    if (isResource(object)) {
      const offset = refusedRepeat(source.documents[index]);
      if (offset !== undefined) {
        const line = source.lineAt(offset);
        return { documents: [], problem: { message: REPEATED_KEY, line } };
      }
      Object.assign(object.metadata ?? {}, joinedMaps(source.documents[index]));
    }
  }
  return { documents };
}
