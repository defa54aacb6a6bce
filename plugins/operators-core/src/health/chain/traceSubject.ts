import {
  LINK_ROLES,
  LinkRole,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { uniqBy } from 'lodash';
import { OutsideOperator } from '../../inventory/types';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { progressing } from '../../status/judgement';
import { Observed } from '../../status/Observer';
import { againstGit } from '../git/againstGit';
import { refine } from './refine';
import { traceCrd } from './traceCrd';
import { traceOperator } from './traceOperator';
import { traceWorkload } from './traceWorkload';
import { Links, Trace, TraceContext, TraceSubject } from './types';

const NOT_YET = progressing('It is not there yet.', { symptom: true });

function traceInstalled(
  context: TraceContext,
  operator: InstalledOperator | OutsideOperator,
): Trace {
  const links = traceOperator(context, operator);
  const crds = (operator.recipe?.presets ?? []).map(({ primary }) =>
    traceCrd(context.target, primary),
  );
  return {
    links: { ...links, crds },
    primary: links.operator![0] ?? links.install!.at(-1),
  };
}

function keyOf({ ref, reason }: Observed): string {
  return ref.name
    ? stringifyObjectRef(ref)
    : `${stringifyObjectRef(ref)} ${reason}`;
}

/** The links whose work creates the objects of another. */
const CREATED_BY: Partial<Record<LinkRole, LinkRole[]>> = {
  operator: ['install'],
  crds: ['install', 'operator'],
  pods: ['resources'],
};

/** Lists each object once, and lets an absent one wait for the link that creates it. */
function finish(links: Links): Links {
  const finished: Links = {};
  for (const role of LINK_ROLES) {
    const early = CREATED_BY[role]
      ?.flatMap(creator => finished[creator] ?? [])
      .some(({ verdict }) => ['progressing', 'suspended'].includes(verdict));
    const objects = uniqBy(links[role], keyOf).map(observed =>
      early && observed.verdict === 'missing'
        ? { ...observed, ...NOT_YET, cause: undefined }
        : refine(observed),
    );
    if (objects.length > 0) {
      finished[role] = objects;
    }
  }
  return finished;
}

export function traceSubject(
  context: TraceContext,
  subject: TraceSubject,
): Trace {
  const { links, primary } =
    subject.type === 'operator'
      ? traceInstalled(context, subject.operator)
      : traceWorkload(context, subject.ref, subject.workload);
  const compared = againstGit(context, subject, links);
  const finished = finish(compared.links);
  return {
    isBehind: compared.isBehind,
    links: finished,
    primary:
      Object.values(finished)
        .flat()
        .find(observed => keyOf(observed) === keyOf(primary)) ?? primary,
  };
}
