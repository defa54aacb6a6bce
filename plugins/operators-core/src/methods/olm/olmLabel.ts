/**
 * The key of the label that OLM puts on all that it installs for a package in a
 * namespace. It is named after the package, whatever the Subscription is called.
 */
export function olmLabel(packageName: string, namespace: string): string {
  const name = `${packageName}.${namespace}`.slice(0, 63);
  return `operators.coreos.com/${name.replace(/[-._]+$/, '')}`;
}
