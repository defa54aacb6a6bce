import { useTemplateSecrets } from '@backstage/plugin-scaffolder-react';
import {
  SecretSlotChoice,
  SecretSource,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { CSSProperties, useEffect } from 'react';
import { useText } from '../../useText';
import { ErrorText } from '../controls/ErrorText';
import { FULL_ROW } from '../controls/FieldGrid';
import { Fold } from '../controls/Fold';
import { useErrors } from '../controls/FormScope';
import { Select } from '../controls/Select';
import { TextInput } from '../controls/TextInput';
import { Toggle } from '../controls/Toggle';
import { useFieldMemory } from '../memory/useMemory';
import { withEntry } from '../schema/Schema';

type Source<S> = Extract<SecretSource, { source: S }>;

interface Props<T> {
  field: string;
  slot: SecretSlotChoice;
  value: T;
  onChange(value: SecretSource | undefined): void;
}

/** The sources that the form offers. A provider that a module adds has no inputs here. */
type Offered = Exclude<SecretSource['source'], 'provider'>;

const EMPTY: { [S in Offered]: Source<S> } = {
  sops: { source: 'sops' },
  sealed: { source: 'sealed' },
  external: { source: 'external', store: '', remoteKey: '' },
  existing: { source: 'existing', name: '' },
};

/** A source whose values the user types. */
type Typed = Source<'sops' | 'sealed'>;

const isTyped = (value?: SecretSource): value is Typed =>
  value?.source === 'sops' || value?.source === 'sealed';

const STORE_KINDS = ['ClusterSecretStore', 'SecretStore'] as const;

/** A password input drops the line ends of what is pasted, so these get a masked text area. */
const HAS_LINES =
  /^(identity|known_hosts)$|\.(crt|key|pem|json|dockerconfigjson)$/;
const MASKED = { style: { WebkitTextSecurity: 'disc' } as CSSProperties };

const keysOf = ({ keys }: SecretSlotChoice) =>
  keys.map(({ name }) => `\`${name}\``).join(', ');

/** The values go to the scaffolder's secrets. The request gets only their names there. */
function Values({ field, slot, value, onChange }: Props<Typed>) {
  const t = useText();
  const { secrets, setSecrets } = useTemplateSecrets();
  // A restored draft, a link or Start over can name values that the scaffolder no longer holds.
  useEffect(() => {
    const gone = Object.entries(value.keys ?? {}).find(
      ([name, secret]) => secret === `${field}.${name}` && !secrets[secret],
    );
    if (gone) {
      onChange({ ...value, keys: withEntry(value.keys, gone[0], undefined) });
    }
  });
  return (
    <>
      {slot.keys.map(({ name, title, generate }) => {
        const secret = `${field}.${name}`;
        return (
          <TextInput
            key={name}
            field={`${field}.keys.${name}`}
            label={title ?? name}
            help={t(
              generate
                ? 'forms.secrets.generateHelp'
                : 'forms.secrets.valueHelp',
            )}
            required={!generate}
            {...(HAS_LINES.test(name)
              ? { multiline: true, inputProps: MASKED }
              : {
                  type: 'password',
                  inputProps: { autoComplete: 'new-password' },
                })}
            value={value.keys?.[name] && secrets[secret]}
            onChange={text => {
              setSecrets({ [secret]: text ?? '' });
              onChange({
                ...value,
                keys: withEntry(value.keys, name, text && secret),
              });
            }}
          />
        );
      })}
      <Toggle
        field={`${field}.rotate`}
        label={t('forms.secrets.rotate')}
        value={value.rotate}
        onChange={rotate => onChange({ ...value, rotate: rotate || undefined })}
      />
    </>
  );
}

function External({ field, slot, value, onChange }: Props<Source<'external'>>) {
  const t = useText();
  return (
    <>
      <TextInput
        required
        field={`${field}.store`}
        label={t('forms.secrets.store')}
        value={value.store}
        onChange={(store = '') => onChange({ ...value, store })}
      />
      <Select
        field={`${field}.storeKind`}
        label={t('forms.secrets.storeKind')}
        options={STORE_KINDS.map(kind => ({ value: kind, label: kind }))}
        value={value.storeKind ?? STORE_KINDS[0]}
        onChange={storeKind => onChange({ ...value, storeKind })}
      />
      <TextInput
        required
        field={`${field}.remoteKey`}
        label={t('forms.secrets.remoteKey')}
        help={t('forms.secrets.remoteKeyHelp', { keys: keysOf(slot) })}
        value={value.remoteKey}
        onChange={(remoteKey = '') => onChange({ ...value, remoteKey })}
      />
    </>
  );
}

/** One Secret: its values, an ExternalSecret, or the name of one that exists. */
export function SecretSlot({
  none,
  value: given,
  ...props
}: Props<SecretSource | undefined> & { none?: string }) {
  const t = useText();
  const { field, slot, onChange } = props;
  const value = given ?? (none ? undefined : EMPTY.sops);
  // With a source chosen, its empty required inputs already say that a secret is needed.
  const errors = useErrors(field).filter(
    ({ code, place }) =>
      place.field === field && (code !== 'secret-required' || !value),
  );
  // What was typed for a source comes back with it. Both ways to encrypt share their values.
  const tried = useFieldMemory<Record<string, SecretSource>>(`tried ${field}`);
  if (value) {
    const kind = isTyped(value) ? 'typed' : value.source;
    tried.current = { ...tried.current, [kind]: value };
  }
  const start = (source: Offered): SecretSource => {
    const empty = EMPTY[source];
    if (!isTyped(empty)) return tried.current?.[source] ?? empty;
    // Whoever opens a Secret that is already in Git to type values means to replace it.
    const earlier = tried.current?.typed ?? (none ? { rotate: true } : {});
    return { ...earlier, ...empty };
  };
  return (
    <Fold title={slot.title} fields={[field]} initiallyOpen>
      <div style={FULL_ROW}>
        <Select
          field={`${field}.source`}
          label={t('forms.secrets.source')}
          options={Object.values(EMPTY).map(({ source }) => ({
            value: source,
            label: t(`forms.secrets.sources.${source}`),
            detail: t(`forms.secrets.sourceHelp.${source}`),
          }))}
          none={none}
          value={value?.source === 'provider' ? undefined : value?.source}
          onChange={source => onChange(source && start(source))}
        />
      </div>
      <ErrorText errors={errors} />
      {isTyped(value) && <Values {...props} value={value} />}
      {value?.source === 'external' && <External {...props} value={value} />}
      {value?.source === 'existing' && (
        <TextInput
          required
          field={`${field}.name`}
          label={t('forms.secrets.name')}
          help={t('forms.secrets.nameHelp', { keys: keysOf(slot) })}
          value={value.name}
          onChange={(name = '') => onChange({ ...value, name })}
        />
      )}
    </Fold>
  );
}
