import { Sightings } from './Sightings';

const on = (cluster, state?, isHome = false): any => ({
  cluster,
  isHome,
  chains: state ? [{ cluster, state, stale: false }] : [],
});

it.each([
  ['never seen there', [], on('b', 'unreachable'), ['a']],
  ['last absent there', [on('b')], on('b', 'unreachable'), ['a']],
  ['last found there', [on('b', 'read')], on('b', 'unreachable'), ['a', 'b']],
  [
    'last behind a sign-in',
    [on('b', 'needs-token')],
    on('b', 'unreachable'),
    ['a'],
  ],
  ['named there', [], on('b', 'unreachable', true), ['a', 'b']],
  ['behind a sign-in', [], on('b', 'needs-token'), ['a', 'b']],
])('gives an unread cluster a row or not: %s', (_, before, now, expected) => {
  const sightings = new Sightings();
  sightings.sift('web', before);
  const { rows, unsearched } = sightings.sift('web', [on('a', 'read'), now]);
  expect(rows.map(({ cluster }) => cluster)).toEqual(expected);
  expect(unsearched).toHaveLength(2 - expected.length);
});

it('keeps the row where the entity was found nowhere else', () => {
  const all = [on('a'), on('b', 'unreachable')];
  expect(new Sightings().sift('web', all).rows).toHaveLength(1);
});
