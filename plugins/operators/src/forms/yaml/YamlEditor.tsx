import { JsonValue } from '@backstage/types';
import Button from '@material-ui/core/Button';
import FormHelperText from '@material-ui/core/FormHelperText';
import Alert from '@material-ui/lab/Alert';
import { isEqual, sortBy, uniqWith } from 'lodash';
import { useCallback, useEffect, useMemo, useState } from 'react';
import { CodeSpans } from '../../components/CodeSpans';
import { useText } from '../../useText';
import { textOf } from '../controls/ErrorText';
import { FULL_ROW } from '../controls/FieldGrid';
import { useErrors } from '../controls/FormScope';
import { useHoldForm } from '../controls/holdForm';
import { useFieldMemory } from '../memory/useMemory';
import { CodeEditor } from './CodeEditor';
import { focusBrokenYaml } from './focusBrokenYaml';
import { readManifests, readValue } from './readings';
import { YamlFieldProps } from './YamlField';
import { printYaml } from './yamlText';

/**
 * A field's text, with its comments and mistakes. It outlives a change of view
 * or of page, until the value is changed by other means or the form is left.
 */
function useTypedText(
  key: string,
  value: JsonValue | undefined,
  print: () => string,
): [string, (text: string) => void] {
  const draft = useFieldMemory<{ text: string; value?: JsonValue }>(
    `text ${key}`,
  );
  const [text, setText] = useState(() =>
    draft.current && isEqual(draft.current.value, value)
      ? draft.current.text
      : print(),
  );
  useEffect(() => {
    draft.current = { text, value };
  }, [draft, text, value]);
  return [text, setText];
}

export function YamlEditor({
  field,
  label,
  help,
  schema,
  manifests,
  literal,
  value,
  onChange,
}: YamlFieldProps) {
  const t = useText();
  const read = useCallback(
    (source: string) =>
      manifests ? readManifests(source, t) : readValue(source, schema, t),
    [manifests, schema, t],
  );
  const print = () =>
    printYaml(
      manifests
        ? (value as JsonValue[])
        : [value].filter(each => each !== undefined),
    );
  // A preset's values and its resource's own fields share a `field`.
  const [text, setText] = useTypedText(`${field} ${literal}`, value, print);
  const reading = useMemo(() => read(text), [read, text]);
  const found = useErrors(field).map(error => ({
    line: reading.lineOf(error.place.field!.slice(field.length + 1)),
    message: textOf([error]),
  }));
  const isBroken = reading.errors.length > 0;
  const errors = sortBy(
    uniqWith(isBroken ? reading.errors : found, isEqual),
    'line',
  );
  // While the text cannot be read, the value is an older one.
  const root = useHoldForm(isBroken, element =>
    focusBrokenYaml(element.closest('form')),
  );

  function edit(typed: string) {
    const next = read(typed);
    setText(typed);
    if (next.errors.length === 0) {
      onChange(next.value as JsonValue | undefined);
    }
  }

  return (
    <div ref={root} style={FULL_ROW} data-broken-yaml={isBroken || undefined}>
      <CodeEditor
        label={t('forms.yaml.label', { name: label })}
        text={text}
        errors={errors}
        tall={manifests}
        onChange={edit}
      />
      <div aria-live="polite">
        {errors.map(({ line, message }) => (
          <FormHelperText error key={`${line} ${message}`}>
            <strong>{t('forms.yaml.line', { line: String(line) })}</strong>{' '}
            <CodeSpans text={message} />
          </FormHelperText>
        ))}
      </div>
      {isBroken && (
        <Alert
          severity="warning"
          role="status"
          style={{ marginTop: 8 }}
          action={
            <Button
              color="inherit"
              size="small"
              onClick={() => setText(print())}
            >
              {t('forms.yaml.revert')}
            </Button>
          }
        >
          {t('forms.yaml.broken')}
        </Alert>
      )}
      {help && (
        <FormHelperText error={false}>
          <CodeSpans text={help} />
        </FormHelperText>
      )}
    </div>
  );
}
