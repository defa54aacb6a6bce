import {
  Content,
  Header,
  Page,
  TabbedLayout,
} from '@backstage/core-components';
import { Route, Routes } from 'react-router-dom';
import { RequestView } from '../result/RequestView';
import { StatusView } from '../status/StatusView';
import { useText } from '../useText';
import { FleetView } from './FleetView';

function RequestPage() {
  const t = useText();
  return (
    <Page themeId="tool">
      <Header title={t('result.title')} />
      <Content>
        <RequestView />
      </Content>
    </Page>
  );
}

function TabbedPage() {
  const t = useText();
  return (
    <Page themeId="tool">
      <Header title={t('fleet.title')} />
      <TabbedLayout>
        <TabbedLayout.Route path="/fleet" title={t('fleet.tab')}>
          <FleetView />
        </TabbedLayout.Route>
        <TabbedLayout.Route path="/status" title={t('status.tab')}>
          <StatusView />
        </TabbedLayout.Route>
      </TabbedLayout>
    </Page>
  );
}

/** The routes, frame and tabs that the new frontend system draws by itself. */
export function LegacyPage() {
  return (
    <Routes>
      <Route path="requests/:taskId" element={<RequestPage />} />
      <Route path="*" element={<TabbedPage />} />
    </Routes>
  );
}
