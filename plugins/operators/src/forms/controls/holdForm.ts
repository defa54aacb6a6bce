import { RefObject, useEffect, useRef, useState } from 'react';
import useUpdateEffect from 'react-use/esm/useUpdateEffect';
import { useStableCallback } from '../useStableCallback';

/**
 * While `held`, the form around the returned ref is not submitted, and each
 * attempt calls `onAttempt`. Unlike a validator's error, which the scaffolder
 * shows until the next attempt, this leaves nothing behind.
 */
export function useHoldForm(
  held: boolean,
  onAttempt: (root: HTMLElement) => void,
): RefObject<HTMLDivElement> {
  const root = useRef<HTMLDivElement>(null);
  const hold = useStableCallback((event: Event) => {
    event.preventDefault();
    event.stopPropagation();
    onAttempt(root.current!);
  });
  useEffect(() => {
    const form = held ? root.current?.closest('form') : undefined;
    form?.addEventListener('submit', hold);
    return () => form?.removeEventListener('submit', hold);
  }, [held, hold]);
  return root;
}

/** The forms whose submission is put off. It outlives a field, which takes over from its placeholder once its code has loaded. */
const asked = new WeakSet<HTMLFormElement>();

/**
 * While `waiting`, a submission of the form around the returned ref is put off.
 * It is made once the wait ends, unless `content` has changed since.
 */
export function useDeferredSubmit(
  waiting: boolean,
  { content, onAttempt }: { content?: string; onAttempt?(): void } = {},
): { root: RefObject<HTMLDivElement>; deferred: boolean } {
  const [deferred, setDeferred] = useState(false);
  const root = useHoldForm(waiting, element => {
    asked.add(element.closest('form')!);
    setDeferred(true);
    onAttempt?.();
  });
  useUpdateEffect(() => {
    asked.delete(root.current!.closest('form')!);
    setDeferred(false);
  }, [content]);
  useEffect(() => {
    const form = root.current?.closest('form');
    if (!waiting && form && asked.delete(form)) {
      form.requestSubmit();
    }
  }, [waiting, root]);
  return { root, deferred: deferred && waiting };
}
