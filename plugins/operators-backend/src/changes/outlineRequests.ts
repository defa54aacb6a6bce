import { Config } from '@backstage/config';
import { OperatorsRequest } from '@operator-onboarding/backstage-plugin-operators-common';
import { cloneDeepWith, isPlainObject, omit, sortBy } from 'lodash';
import { digestOf } from '../publish/digestOf';
import { RequestOutline } from '../publish/types';

/** Proxies commonly refuse a request line of 8 KiB. */
const LONGEST_URL = 7000;
const MOST_FORMS = 3;

/** These verbs say all of what their subject is to be, so a later request replaces an earlier one. */
const WHOLE = ['create', 'connect', 'install', 'delete', 'uninstall'];

const TEMPLATES: Partial<Record<OperatorsRequest['verb'], string>> = {
  install: 'install-operator',
  upgrade: 'upgrade-operator',
  uninstall: 'uninstall-operator',
  create: 'workload',
  connect: 'connect-workload',
  update: 'change-workload',
  promote: 'promote',
  delete: 'remove-workload',
};

export const isEdit = (requests: OperatorsRequest[]): boolean =>
  requests.some(({ verb }) => !WHOLE.includes(verb));

/** The order of keys makes no difference. */
export function digestOfRequests(requests: OperatorsRequest[]): string {
  return digestOf(requests, (_key, value) =>
    isPlainObject(value)
      ? Object.fromEntries(sortBy(Object.entries(value), 0))
      : value,
  );
}

/**
 * A request that is safe in a link. It lacks even the names of secrets, as a
 * value may have been typed in place of one, and the consent to destroy data.
 */
function withoutSecrets(request: OperatorsRequest): unknown {
  return cloneDeepWith(omit(request, 'destroyData'), value => {
    if (value?.kind === 'Secret') {
      return omit(value, 'data', 'stringData');
    }
    return ['sops', 'sealed', 'provider'].includes(value?.source)
      ? omit(value, 'keys', 'settings')
      : undefined;
  });
}

function formUrlOf(appUrl: string, request: OperatorsRequest): string[] {
  // A mend comes from a button on the fleet page, and has no form.
  if (request.verb === 'update' && request.mend) {
    return [];
  }
  const template =
    request.verb === 'create' && request.manifests
      ? 'custom-resource'
      : TEMPLATES[request.verb];
  const query = new URLSearchParams({
    formData: JSON.stringify({ request: withoutSecrets(request) }),
  });
  const url = `${appUrl.replace(/\/$/, '')}/create/templates/default/${template}?${query}`;
  return template && url.length <= LONGEST_URL ? [url] : [];
}

/** What publishing needs to know of requests, besides their plan. */
export function outlineRequests(
  config: Config,
  requests: OperatorsRequest[],
): RequestOutline {
  const appUrl = config.getOptionalString('app.baseUrl');
  return {
    digest: digestOfRequests(requests),
    isEdit: isEdit(requests),
    formUrls: appUrl
      ? requests.slice(0, MOST_FORMS).flatMap(each => formUrlOf(appUrl, each))
      : [],
  };
}
