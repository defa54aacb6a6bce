export const ORDERS_DB = 'postgresql.acid.zalan.do/orders/orders-db';
export const ORDERS_ENTITY = 'orders-db_orders_postgresql.acid.zalan.do';

export const database = (name, more = {}) => ({
  verb: 'create',
  preset: 'zalando-postgres/database',
  clusters: ['dev'],
  namespace: 'orders',
  name,
  owner: 'shop',
  ...more,
});
export const kafka = (name, more = {}) =>
  database(name, { preset: 'strimzi/kafka', namespace: name, ...more });

export const errorsOf = ({ findings }) =>
  findings.filter(({ severity }) => severity === 'error');
