import Tab from '@material-ui/core/Tab';
import Tabs from '@material-ui/core/Tabs';
import { ReactNode, useId, useRef, useState } from 'react';
import { useText } from '../../useText';
import { FieldGrid, FULL_ROW } from '../controls/FieldGrid';
import { useFieldMemory } from '../memory/useMemory';
import { focusBrokenYaml } from '../yaml/focusBrokenYaml';

const VIEWS = ['form', 'yaml'] as const;

type View = (typeof VIEWS)[number];

/** Two views of one value. */
export function FormOrYaml({
  initial = 'form',
  name = '',
  ...views
}: Record<View, ReactNode> & {
  initial?: View;
  /** Tells it from another on the same page. */
  name?: string;
}) {
  const t = useText();
  const id = useId();
  const panel = useRef<HTMLDivElement>(null);
  const last = useFieldMemory<View>(`view ${name}`);
  const [view, setView] = useState(last.current ?? initial);
  last.current = view;
  return (
    <div style={FULL_ROW}>
      <Tabs
        value={view}
        onChange={(_, next) => focusBrokenYaml(panel.current) || setView(next)}
        indicatorColor="primary"
        aria-label={t('forms.views.label')}
        style={{ minHeight: 36 }}
      >
        {VIEWS.map(each => (
          <Tab
            key={each}
            value={each}
            id={`${id}-${each}`}
            label={t(`forms.views.${each}`)}
            style={{ minWidth: 88, minHeight: 36, opacity: 1 }}
          />
        ))}
      </Tabs>
      <div
        ref={panel}
        role="tabpanel"
        aria-labelledby={`${id}-${view}`}
        style={{ paddingTop: 24 }}
      >
        <FieldGrid key={view}>{views[view]}</FieldGrid>
      </div>
    </div>
  );
}
