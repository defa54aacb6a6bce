import { words } from 'lodash';

/** What a controller's word, such as a phase or a reason, says of health. */
export type Tone = 'bad' | 'paused' | 'busy' | 'good' | 'negated';

const oneOf = (stems: string) =>
  new RegExp(`^(${stems.trim().split(/\s+/).join('|')})$`);

const BAD = oneOf(`
  fail\\w* err errors? errored degraded unhealthy invalid reject\\w* refused denied
  forbidden unauthorized unauthenticated stalled stuck crash\\w* broken aborted
  exceeded exception timeout timedout conflict\\w* unreachable unavailable
  unschedulable unsupported unable cannot insufficient missing lost fatal
  critical corrupt\\w* misconfigured mismatch backoff expired revoked blocked
  down offline red yellow warn warning problems? faulted faulty unrecoverable
  unsuccessful incompatible disconnected bad violations? retry\\w* cancel+ed
  terminal recoverable exhausted evicted pressure oom panic\\w* deadlock\\w*
  unresolv\\w+ unsatisf\\w+ untrusted inaccessible unresponsive malformed`);

const BAD_PHRASE = /not found|timed out|limit reached|already exists/;

const PAUSED = oneOf(`
  paused? suspend suspended stopped hibernat\\w+ halted disabled`);

const BUSY = oneOf(`
  pending progress progressing inprogress wait waiting awaiting queued init
  submitted requested creating updating upgrading provisioning
  initiali[sz]ing starting restarting deploying installing reconciling scaling
  expanding resizing migrating restoring recovering preparing processing syncing
  issuing deleting terminating stopping building configuring bootstrapping
  rolling applying connecting promoting importing cloning finali[sz]ing
  synchroni[sz]ing validating verifying rebalancing draining downloading
  uploading attaching registering activating resuming modifying launching`);

const GOOD = oneOf(`
  ready available healthy running active succeeded successful successfully
  success completed? finished done ok green online operational up bound synced
  reconciled established accepted admitted programmed deployed installed
  provisioned applied created exists valid initiali[sz]ed connected resolved
  configured approved issued normal stable passed allowed scheduled
  synchroni[sz]ed validated verified registered authori[sz]ed attached mounted
  published serving reachable converged compliant`);

/** Work that has ended well, as in `ProvisioningSucceeded` or `ScalingActive`. */
const ENDED =
  /^(?!a?wait)(\w+ ){1,2}(succeeded|successful|completed?|finished|done|ready|active)$/;

const NEGATION = oneOf('not no non out without never zero 0');

/** `Unready` and `unbound` are read as "not ready" and "not bound". */
function wordsIn(text: string | undefined): string[] {
  return words(text).flatMap(written => {
    const word = written.toLowerCase();
    const [, stem = ''] = /^(?:un|non|not)(.+)/.exec(word) ?? [];
    return GOOD.test(stem) && !BAD.test(word) ? ['not', stem] : word;
  });
}

/**
 * Reads `CreateFailed`, `HEALTH_WARN` or "Waiting for pods" word by word.
 * `negated` is a good word denied, as in `NotReady`: not well, cause unsaid.
 */
export function toneOf(text: string | undefined): Tone | undefined {
  const all = wordsIn(text);
  const plain = all.filter((_, index) => !NEGATION.test(all[index - 1] ?? ''));
  const has = (pattern: RegExp) => plain.some(word => pattern.test(word));
  if (has(BAD) || BAD_PHRASE.test(all.join(' '))) {
    return 'bad';
  }
  if (has(PAUSED)) {
    return 'paused';
  }
  if (has(BUSY) && !ENDED.test(plain.join(' '))) {
    return 'busy';
  }
  const denied = all.filter((_, index) => NEGATION.test(all[index - 1] ?? ''));
  if (denied.length > 0) {
    return denied.every(word => BAD.test(word)) ? undefined : 'negated';
  }
  return has(GOOD) ? 'good' : undefined;
}
