import {
  InstallOptions,
  MethodChoice,
  PackageChoice,
  RecipeChoice,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, mapValues, pick, pickBy, uniq } from 'lodash';
import { Translate } from '../../useText';
import { Option } from '../controls/options';
import { labelOf } from '../request/labels';
import { Schema, TEXT, WORDS } from '../schema/Schema';
import { isOlder, isUnknown } from './versionAdvice';

interface SettingsContext {
  t: Translate;
  recipe?: RecipeChoice;
  /** Absent while the planner is left to choose. */
  method?: MethodChoice;
  packages: PackageChoice[];
  /** The options so far, with those that they start from. */
  options: InstallOptions;
  /** Leaves out what is fixed at installation. */
  installed?: boolean;
  /** The version that Git has now. */
  current?: string;
}

const FIELDS_OF_EVERY_METHOD = ['version', 'namespace', 'deployments'];

export const installFields = (
  methods: MethodChoice[],
  method: unknown,
): string[] =>
  methods.find(({ name }) => name === method)?.install.fields ??
  FIELDS_OF_EVERY_METHOD;

const YAML: Schema = { type: 'object' };

const offering = (options: Option[]): Schema => ({
  ...TEXT,
  'x-suggestions': options,
});

function group(
  t: Translate,
  properties: Record<string, Schema>,
  rest: Schema = {},
): Schema {
  return {
    type: 'object',
    properties: mapValues(properties, (schema, name) => ({
      title: labelOf(name, t),
      ...schema,
    })),
    ...rest,
  };
}

function chosenPackage({
  packages,
  recipe,
  options: { olm = {} },
}: SettingsContext) {
  const found = packages.find(
    ({ name, catalog }) =>
      name === (olm.package ?? recipe?.olm?.package) &&
      catalog === (olm.catalog ?? catalog),
  );
  const channel = found?.channels.find(
    ({ name }) =>
      name === (olm.channel ?? recipe?.olm?.channel ?? found.defaultChannel),
  );
  return { found, channel };
}

function olmSchema(context: SettingsContext): Schema {
  const { t, recipe, packages } = context;
  const { found, channel } = chosenPackage(context);
  const all = {
    package: {
      ...offering(
        packages.map(({ name, title }) => ({ value: name, detail: title })),
      ),
      default: recipe?.olm?.package,
    },
    channel: {
      ...offering(
        (found?.channels ?? []).map(({ name, version }) => ({
          value: name,
          detail: version,
        })),
      ),
      default: recipe?.olm?.channel ?? found?.defaultChannel,
    },
    catalog: offering(
      packages
        .filter(({ name }) => name === found?.name)
        .map(({ catalog }) => ({ value: catalog })),
    ),
    catalogNamespace: TEXT,
    startingCSV: offering(
      (channel?.entries ?? []).map(({ name }) => ({ value: name })),
    ),
    approval: {
      enum: ['Automatic', 'Manual'],
      default: 'Automatic',
      description: t('forms.help.approval'),
    },
    targetNamespaces: {
      ...WORDS,
      description: t('forms.help.targetNamespaces'),
    },
    config: YAML,
  };
  return group(t, all, {
    required: ['package'],
    'x-shown': ['channel', 'approval'],
  });
}

const offerOf = ({ method, installed }: SettingsContext) =>
  method?.[installed ? 'upgrade' : 'install'];

function versionsOf(context: SettingsContext): string[] {
  const { recipe, method } = context;
  const entries =
    method?.usesCatalog && chosenPackage(context).channel?.entries;
  return entries
    ? compact(entries.map(({ version }) => version))
    : (offerOf(context)?.versions ?? recipe?.versions ?? []);
}

function optionSchemas(context: SettingsContext): Record<string, Schema> {
  const { t, recipe, current } = context;
  const amounts = group(t, {
    cpu: { ...TEXT, title: 'cpu' },
    memory: { ...TEXT, title: 'memory' },
  });
  const tags = (recipe?.baseRepo?.releases ?? []).map(({ tag, version }) => ({
    value: tag,
    detail: version,
  }));
  return {
    version: {
      ...offering(
        versionsOf(context).map(value => ({
          value,
          detail: isOlder(value, current)
            ? t('forms.operators.rollback')
            : undefined,
        })),
      ),
      description: t('forms.help.version'),
    },
    chartVersion: { ...TEXT, description: t('forms.help.chartVersion') },
    namespace: { ...TEXT, 'x-role': 'namespace', default: recipe?.namespace },
    baseRepo: group(
      t,
      {
        edition: { enum: ['community', 'enterprise'], default: 'community' },
        tag: offering(tags),
        branch: { ...TEXT, description: t('forms.help.branch') },
        url: TEXT,
      },
      { 'x-shown': ['edition', 'tag'] },
    ),
    helm: group(
      t,
      {
        repository: { ...TEXT, description: t('forms.help.repository') },
        chart: TEXT,
      },
      { required: recipe ? [] : ['repository', 'chart'] },
    ),
    olm: olmSchema(context),
    manifests: group(
      t,
      {
        url: { ...TEXT, description: t('forms.help.manifestsUrl') },
        urls: { ...WORDS, description: t('forms.help.manifestsUrls') },
        createsNamespace: { type: 'boolean', default: false },
      },
      { required: recipe ? [] : ['url'], 'x-shown': ['urls'] },
    ),
    values: YAML,
    resources: group(
      t,
      { requests: amounts, limits: amounts },
      { required: ['requests', 'limits'] },
    ),
    args: WORDS,
    image: TEXT,
    pullSecrets: WORDS,
    deployments: { ...WORDS, description: t('forms.help.deployments') },
  };
}

/** The top-level option of each dotted field, such as `olm` for `olm.channel`. */
const optionsIn = (fields: string[]): string[] =>
  uniq(fields.map(field => field.split('.')[0]));

/** The form of an operator's settings, for the chosen method. */
export function settingsSchema(context: SettingsContext): Schema {
  const { t, recipe, method, options, installed } = context;
  const fields = offerOf(context)?.fields ?? FIELDS_OF_EVERY_METHOD;
  const offered = mapValues(
    pick(optionSchemas(context), optionsIn(fields)),
    (schema, name): Schema =>
      fields.includes(name)
        ? schema
        : {
            ...schema,
            properties: pickBy(schema.properties, (_, key) =>
              fields.includes(`${name}.${key}`),
            ),
          },
  );
  return group(t, offered, {
    required: method?.required.filter(
      name => name in offered && !(installed && name === 'version'),
    ),
    'x-shown': compact([
      'version',
      isUnknown(options.version, recipe) && 'chartVersion',
      'namespace',
      'values',
    ]),
  });
}
