import {
  Assessment,
  Cause,
  KubernetesObject,
  Verdict,
} from '@operator-onboarding/backstage-plugin-operators-common';

/** An assessment, with what a diagnosis needs. */
export interface Judgement extends Assessment {
  cause?: Cause;
  since?: string;
  /** The object only reports another object's fault, so the diagnosis leads with that other one. */
  symptom?: boolean;
}

export type Judge = (object: KubernetesObject) => Judgement;

type Particulars = Omit<Judgement, keyof Assessment>;

const judgementOf =
  (verdict: Verdict) =>
  (reason: string, particulars: Particulars = {}): Judgement => ({
    verdict,
    reason,
    ...particulars,
  });

export const healthy = judgementOf('healthy');
export const progressing = judgementOf('progressing');
export const degraded = judgementOf('degraded');
export const suspended = judgementOf('suspended');
export const missing = judgementOf('missing');
export const unknown = judgementOf('unknown');
