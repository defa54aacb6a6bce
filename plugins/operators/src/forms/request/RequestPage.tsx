import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { ComponentType, useMemo } from 'react';
import { ConnectSettings } from '../connect/ConnectSettings';
import { ConnectTarget } from '../connect/ConnectTarget';
import { FieldGrid } from '../controls/FieldGrid';
import { FormScope, FormScopeContext } from '../controls/FormScope';
import { CreateSettings } from '../create/CreateSettings';
import { CreateTarget } from '../create/CreateTarget';
import { PresetPicker } from '../create/PresetPicker';
import { UpdateSettings } from '../dayTwo/UpdateSettings';
import { WorkloadTarget } from '../dayTwo/WorkloadTarget';
import { isError } from '../findings';
import { InstallSettings } from '../operators/InstallSettings';
import { InstallTarget } from '../operators/InstallTarget';
import { OperatorTarget } from '../operators/OperatorTarget';
import { UpgradeSettings } from '../operators/UpgradeSettings';
import { PromoteSettings } from '../promote/PromoteSettings';
import { PromoteTarget } from '../promote/PromoteTarget';
import { RequestProps, Verb } from './DraftRequest';
import { fieldOf, InputPage } from './places';

const PAGES: Record<
  Verb,
  Partial<Record<InputPage, ComponentType<RequestProps>>>
> = {
  create: { target: CreateTarget, settings: CreateSettings },
  connect: { target: ConnectTarget, settings: ConnectSettings },
  update: { target: WorkloadTarget, settings: UpdateSettings },
  promote: { target: PromoteTarget, settings: PromoteSettings },
  delete: { target: WorkloadTarget },
  install: { target: InstallTarget, settings: InstallSettings },
  upgrade: { target: OperatorTarget, settings: UpgradeSettings },
  uninstall: { target: OperatorTarget },
};

const DATA_CODES = ['data-destroyed', 'data-kept', 'operator-deletes'];

interface Props extends RequestProps {
  page: InputPage;
  findings?: Finding[];
  focus?: string;
  choosePreset?: boolean;
}

/** The inputs of one page, with the planner's errors at their fields. */
export function RequestPage({
  page,
  findings = [],
  focus,
  choosePreset,
  ...props
}: Props) {
  const { request } = props;
  const Page = PAGES[request.verb ?? 'create'][page];
  const errors = findings.filter(isError).map(error => ({
    ...error,
    place: { ...error.place, field: fieldOf(error, request) },
  }));
  // Every input reads the scope, so it must change only when its content does.
  const content = JSON.stringify({
    cluster: request.clusters?.[0],
    subject: request.workload ?? request.preset ?? request.operator,
    errors,
    aboutData: findings.filter(({ code }) => DATA_CODES.includes(code)),
    focus,
  });
  const scope = useMemo<FormScope>(() => JSON.parse(content), [content]);
  return (
    <FormScopeContext.Provider value={scope}>
      <FieldGrid>
        {choosePreset && <PresetPicker {...props} />}
        {Page && <Page {...props} />}
      </FieldGrid>
    </FormScopeContext.Provider>
  );
}
