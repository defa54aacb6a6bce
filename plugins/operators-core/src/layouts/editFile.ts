import { error, Refusal } from '../base/findings';
import { Snapshot } from '../repository/Snapshot';
import { YamlEditError } from '../yaml/editYaml';

/** A file's text after an edit. An edit that is not safe becomes a refusal that names the file. */
export function editFile(
  snapshot: Snapshot,
  path: string,
  change: (text: string) => string,
): string {
  try {
    return change(snapshot.read(path) ?? '');
  } catch (cause) {
    if (!(cause instanceof YamlEditError)) {
      throw cause;
    }
    throw new Refusal(
      error(
        'file-not-editable',
        `\`${path}\` cannot be edited safely: ${cause.message}`,
        'Repair or simplify that part of the file, then try again.',
        { path },
      ),
    );
  }
}
