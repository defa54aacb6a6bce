import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import Dialog from '@material-ui/core/Dialog';
import DialogActions from '@material-ui/core/DialogActions';
import DialogContent from '@material-ui/core/DialogContent';
import DialogTitle from '@material-ui/core/DialogTitle';
import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { ReactNode, useId, useRef, useState } from 'react';
import { useText } from '../../useText';
import { isError } from '../findings';
import { RequestProps } from '../request/DraftRequest';
import { inFormWords, titleOf } from '../request/labels';
import { fieldOf, pageOf } from '../request/places';
import { RequestPage } from '../request/RequestPage';
import { usePresetForm } from '../request/usePresetForm';
import { focusBrokenYaml } from '../yaml/focusBrokenYaml';
import { FindingList } from './FindingList';

interface Props extends RequestProps {
  field: string;
  title: string;
  findings: Finding[];
  onClose(): void;
}

/** The scaffolder lets no field turn the page, so the page with the field is opened here. */
function FixDialog({ field, title, findings, onClose, ...props }: Props) {
  const t = useText();
  const id = useId();
  const form = useRef<HTMLFormElement>(null);
  return (
    <Dialog
      open
      fullWidth
      maxWidth="md"
      scroll="body"
      aria-labelledby={id}
      onClose={() => focusBrokenYaml(form.current) || onClose()}
    >
      <form
        ref={form}
        onSubmit={event => {
          event.preventDefault();
          // React would carry it on to the scaffolder's form.
          event.stopPropagation();
          onClose();
        }}
      >
        <DialogTitle id={id}>{title}</DialogTitle>
        <DialogContent>
          <RequestPage
            {...props}
            page={pageOf(field, props.request)}
            findings={findings}
            focus={field}
          />
        </DialogContent>
        <DialogActions>
          <Button type="submit" color="primary">
            {t('forms.preview.done')}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}

/** Lists findings with a button that opens each one's field. The dialog outlives the finding. */
export function useFixing(
  props: RequestProps,
  all: Finding[],
): { list(findings: Finding[]): ReactNode; dialog: ReactNode } {
  const t = useText();
  const [fixing, setFixing] = useState<string>();
  const form = usePresetForm(props.request).value;
  const labelOf = (field: string) =>
    t('forms.preview.fix', { field: titleOf(field, t, form) });

  function action(finding: Finding) {
    const field =
      finding.severity !== 'note' && fieldOf(finding, props.request);
    return (
      field && (
        <Button
          color="inherit"
          size="small"
          variant="outlined"
          style={{ textTransform: 'none' }}
          onClick={() => setFixing(field)}
        >
          {labelOf(field)}
        </Button>
      )
    );
  }

  return {
    list: findings => (
      <FindingList
        findings={findings.map(each => inFormWords(each, t, form))}
        action={action}
      />
    ),
    dialog: fixing && (
      <FixDialog
        {...props}
        field={fixing}
        title={labelOf(fixing)}
        findings={all}
        onClose={() => setFixing(undefined)}
      />
    ),
  };
}

/** The errors of the first page, for a user who left it before the planner answered. */
export function EarlierErrors({
  findings = [],
  ...props
}: RequestProps & { findings?: Finding[] }) {
  const { list, dialog } = useFixing(props, findings);
  const earlier = findings.filter(finding => {
    const field = isError(finding) && fieldOf(finding, props.request);
    return field && pageOf(field, props.request) === 'target';
  });
  return (
    <>
      {earlier.length > 0 && <Box mb={2}>{list(earlier)}</Box>}
      {dialog}
    </>
  );
}
