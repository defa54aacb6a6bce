import { mockCredentials } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { ownersOfApp } from './appOwners';
import { authorizePrivileges } from './authorizePrivileges';

const SHOP = 'group:default/shop';
const PAYMENTS = 'group:default/payments';
const CATALOG = { till: [SHOP], ledger: [PAYMENTS], api: [SHOP, PAYMENTS] };
const privilege = {
  cluster: 'dev',
  namespace: 'orders',
  object: 'Service/orders/x',
  reason: 'the namespace `orders` is in use',
};

const component = (name, targetRef, annotations = {}) => ({
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Component',
  metadata: { name, annotations },
  relations: [{ type: 'ownedBy', targetRef }],
});
const catalog = catalogServiceMock({
  entities: [
    component('till', SHOP),
    component('ledger', PAYMENTS),
    component('lookalike', SHOP, { 'backstage.io/kubernetes-id': 'ledger' }),
    component('web', SHOP, {
      'backstage.io/kubernetes-label-selector': 'tier=web',
    }),
    component('jobs', PAYMENTS, {
      'backstage.io/kubernetes-label-selector': 'tier=batch',
    }),
  ],
});

const asShop = (more, { defaultOwner = PAYMENTS, platform = false } = {}) =>
  authorizePrivileges(
    {
      access: {
        allows: (type, { owner }) =>
          type === 'operator' ? platform : owner === SHOP,
      },
      defaultOwner,
      ownersOfApps: async apps => apps.map(app => CATALOG[app]).filter(Boolean),
      ownersOfApp: app => ownersOfApp(catalog, app, mockCredentials.service()),
    },
    [{ ...privilege, ...more }],
  );

describe('authorizePrivileges', () => {
  it('says which object needs which permission, and why', async () => {
    await expect(asShop({})).rejects.toThrow(
      '`Service/orders/x` on `dev` needs the permission `operators.operator.manage`: the namespace `orders` is in use.',
    );
    await expect(asShop({}, { platform: true })).resolves.toEqual([]);
  });

  it.each([
    [{ owners: [PAYMENTS, 'shop'], apps: [] }, PAYMENTS, true],
    [{ owners: [PAYMENTS], apps: ['till'] }, PAYMENTS, true],
    [{ owners: [], apps: ['unknown'] }, SHOP, true],
    [{ owners: [], apps: ['unknown'] }, PAYMENTS, false],
    [{ owners: [], apps: ['ledger'] }, SHOP, false],
    [{ owners: [], apps: ['api'] }, SHOP, false],
    [{ owners: [PAYMENTS], apps: [] }, SHOP, false],
  ])(
    'of %j, by default %s, allows: %s',
    async (claimants, defaultOwner, allowed) => {
      const [{ status }] = await Promise.allSettled([
        asShop({ claimants }, { defaultOwner }),
      ]);
      expect(status).toBe(allowed ? 'fulfilled' : 'rejected');
    },
  );

  it.each([
    [{ name: 'till' }, true],
    [{ name: 'x', labels: { tier: 'web' } }, true],
    [{ name: 'ledger' }, false],
    [{ name: 'till', labels: { tier: 'batch' } }, false],
    [{ name: 'till', labels: { 'backstage.io/kubernetes-id': 'x' } }, false],
  ])('lets the app %j be changed: %s', async (app, allowed) => {
    const [{ status }] = await Promise.allSettled([
      asShop({ claimants: { owners: [], apps: [], app } }),
    ]);
    expect(status).toBe(allowed ? 'fulfilled' : 'rejected');
  });

  it('warns the reviewer of what is not proven', async () => {
    await expect(asShop({ onlyWarns: true })).resolves.toMatchObject([
      { code: 'namespace-unproven', severity: 'warning' },
    ]);
  });
});
