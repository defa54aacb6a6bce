import {
  Connection,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact } from 'lodash';
import { KINDS } from '../base/kinds';
import { kubectl } from '../base/kubectl';
import { shellCommand } from '../base/shellCommand';
import { evaluate } from '../cel/evaluate';
import { listOf, textOf } from '../status/conditions';
import { Observed } from '../status/Observer';
import { refTo } from '../status/ownership';

/** kubectl's Go templates decode by themselves, so no `base64` program is needed. */
const printKey = (key: string) =>
  `{{index .data ${JSON.stringify(key)} | base64decode}}{{"\\n"}}`;
const PRINT_ALL_KEYS =
  '{{range $k, $v := .data}}{{$k}}: {{$v | base64decode}}{{"\\n"}}{{end}}';

/** The command that prints one key of a Secret, or else all of them. */
function readSecretCommand(
  secret: ObjectRef,
  key?: string,
  context?: string,
): string {
  return shellCommand([
    ...kubectl('get', secret),
    ...(context ? ['--context', context] : []),
    '-o',
    `go-template=${key ? printKey(key) : PRINT_ALL_KEYS}`,
  ]);
}

/** The ways to connect that a resource's recipe gives. `context` names its cluster in commands. */
export function connectionsOf(
  { ref, object, seenBy }: Observed,
  context?: string,
): Connection[] {
  const expression = seenBy.rules.recipes.kind(ref)?.kind.connections;
  const result =
    expression && object ? evaluate(expression, object) : undefined;
  return listOf(result?.ok && result.value).map(entry => {
    const secret = textOf(entry.secret);
    const databases = compact([entry.databases].flat().map(textOf));
    return {
      title: textOf(entry.title) ?? ref.name,
      address: textOf(entry.address),
      databases: databases.length > 0 ? databases : undefined,
      user: textOf(entry.user),
      secret,
      secretCommand:
        secret &&
        readSecretCommand(
          refTo(KINDS.secret, ref.namespace, secret),
          textOf(entry.secretKey),
          context,
        ),
    };
  });
}
