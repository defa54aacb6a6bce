import { posix } from 'node:path';

/** A segment that is empty, `.` or `..`. */
const ODD_SEGMENT = /(^|\/)\.{0,2}(\/|$)/;

/** A path from the root, which is `''`. One that leaves the root starts with `..`. */
export function joinPath(...parts: string[]): string {
  const joined = parts.join('/');
  // A build joins a path for each file, and `posix.join` is slow.
  if (!ODD_SEGMENT.test(joined)) {
    return joined;
  }
  const path = posix.join('.', joined).replace(/\/$/, '');
  return path === '.' ? '' : path;
}

/** A path as Flux joins it to the root of a source, which `..` cannot leave. */
export function pathInSource(written = ''): string {
  const path = joinPath(written.replace(/^\.\//, ''));
  return path.replace(/^(\.\.(\/|$))+/, '');
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The folders that hold a path, from the nearest to the root. */
export function ancestorsOf(path: string): string[] {
  return path ? [parentOf(path), ...ancestorsOf(parentOf(path))] : [];
}

/** The rest of a path below a folder, or `undefined` where it lies elsewhere. */
export function pathBelow(directory: string, path: string): string | undefined {
  if (directory === '') {
    return path;
  }
  return path === directory || path.startsWith(`${directory}/`)
    ? path.slice(directory.length + 1)
    : undefined;
}
