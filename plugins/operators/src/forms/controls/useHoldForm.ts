import { RefObject, useEffect, useRef } from 'react';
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
