import { InstallDraft } from '../../methods/Upgrade';
import { ClusterDraft } from '../ClusterDraft';
import { EditScope } from '../edit/attempts';
import { setField } from '../edit/editObject';
import { setAtPlace, valueAtPlace } from '../edit/setAtPlace';
import { setInGenerator } from '../edit/setInGenerator';
import { setOperatorValue } from '../edit/setOperatorValue';
import { currentOperator } from '../operators';

/** What a method sees of a draft. Each read reflects the edits before it. */
export function installDraftOf(
  draft: ClusterDraft,
  scope: EditScope,
): InstallDraft {
  const setOn: InstallDraft['setField'] = (...args) =>
    setField(draft, ...args, scope);
  return {
    name: draft.name,
    facts: draft.facts,
    get helmReleases() {
      return draft.helmReleases;
    },
    get cluster() {
      return draft.cluster;
    },
    get repository() {
      return draft.repository;
    },
    get operators() {
      return draft.inventory.operators;
    },
    report: (...findings) => draft.report(...findings),
    setField: setOn,
    setAtPlace: (...args) => setAtPlace(draft, ...args, scope),
    valueAt: place => valueAtPlace(draft, place, scope),
    setInGenerator: (...args) =>
      setInGenerator({ draft, setOn }, ...args, scope),
    setOperatorValue: (...args) => setOperatorValue(draft, ...args, scope),
    currentOperator: operator => currentOperator(draft, operator),
  };
}
