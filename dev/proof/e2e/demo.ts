import { Demo, run, waitFor } from '@internal/sandbox';
import { expect } from '@playwright/test';

/** Calls the portal's API as the guest. */
export async function call({ portal }: Demo, route: string, body?: unknown) {
  const response = await portal.fetch(`/api/${route}`, {
    body,
    token: await portal.guestToken(),
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Runs a scaffolder task, and gives its output and the number of its pull request. */
export async function runTask(demo: Demo, task: object) {
  const { id } = await call(demo, 'scaffolder/v2/tasks', task);
  const { body } = await waitFor('the task to end', async () => {
    const events = await demo.portal.fetch(
      `/api/scaffolder/v2/tasks/${id}/events`,
    );
    return (await events.json()).find(({ type }) => type === 'completion');
  });
  if (body.error) throw new Error(body.error.message);
  const { output } = body;
  return { output, number: Number(output.links[0].url.split('/').at(-1)) };
}

/** Sends a template's request without its form, and gives the number of its pull request. */
export async function requestChange(
  demo: Demo,
  template: string,
  request: object,
): Promise<number> {
  const templateRef = `template:default/${template}`;
  return (await runTask(demo, { templateRef, values: { request } })).number;
}

/** Has the backend read the repository's head. A form asks once, and may otherwise get one that is seconds old. */
export async function readHead(demo: Demo) {
  const head = await demo.repository.head();
  await waitFor('the backend to read the head', async () => {
    const { repositories } = await call(demo, 'operators/status');
    return repositories[0].commit === head;
  });
}

/** Merges a pull request, and waits until the clusters have applied it and the backend knows of it. */
export async function apply(demo: Demo, number: number) {
  await demo.repository.merge(number);
  await demo.settled();
  await readHead(demo);
}

export const waitForEntity = ({ portal }: Demo, name: string) =>
  waitFor(`the entity ${name}`, async () => {
    const route = `/api/catalog/entities/by-name/resource/default/${name}`;
    return (await portal.fetch(route)).ok;
  });

/** A pull request, with the files of its branch. */
export async function pullRequestOf({ repository }: Demo, number: number) {
  const pull = (await repository.pullRequests()).find(
    each => each.number === number,
  )!;
  return { ...pull, files: await repository.files(pull.head.ref) };
}

/** The text of the one file whose path matches. */
export function fileOf(files: Record<string, string>, pattern: RegExp): string {
  const paths = Object.keys(files).filter(path => pattern.test(path));
  expect(paths).toHaveLength(1);
  return files[paths[0]];
}

export async function decrypt({ ageIdentity }: Demo, input: string) {
  const { stdout } = await run(
    'sops',
    ['decrypt', '--filename-override', 'secret.yaml'],
    { input, env: { SOPS_AGE_KEY: ageIdentity } },
  );
  return stdout;
}
