import { readFile } from 'node:fs/promises';
import { projectPath } from '../process/paths';
import { parseManifests } from './manifests';
import { ApiServer } from './startApiServer';

/** Gives a user the ClusterRole that this project ships, and no more. */
export async function bindClusterRole(
  server: ApiServer,
  user: string,
): Promise<void> {
  const [role] = parseManifests(
    await readFile(projectPath('deploy/cluster-role.yaml'), 'utf8'),
  );
  await server.admin.apply(role);
  await server.grant(user, role.metadata.name);
}
