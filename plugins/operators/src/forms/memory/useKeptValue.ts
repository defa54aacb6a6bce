import { attempt, isEqual, isMatch } from 'lodash';
import { useEffect, useReducer } from 'react';
import { useLocation } from 'react-router-dom';
import { isMapping } from '../schema/Schema';
import { useMemories, useMemory } from './useMemory';

interface Stored<T> {
  /** The entry of the browser's history in which it was typed. */
  entry: string;
  value: T;
}

interface Visit<T> {
  /** The value that the form opened on. */
  initial: T;
  found?: T;
  notice?: 'restored' | 'offered';
  /** A value on its way into the form. */
  pending?: { value: T; sent?: boolean };
}

export interface KeptValue<T> {
  notice?: 'restored' | 'offered';
  /** While true, the form's value is about to be replaced. */
  restoring: boolean;
  keep(value: T): void;
  restore(): void;
  discard(): void;
}

// A browser may refuse storage, or have none left. The form works without it.
function read<T>(key: string): Stored<T> | undefined {
  const stored = attempt(() => JSON.parse(sessionStorage.getItem(key)!));
  return isMapping(stored?.value) ? stored : undefined;
}

/**
 * Keeps a field's value in the tab's session storage. A reload, Back or
 * Forward restores it. A new visit is only offered it, since it may have been
 * submitted.
 */
export function useKeptValue<T extends object>(
  name: string,
  value: T,
  onChange: (value: T) => void,
): KeptValue<T> {
  const { pathname, search, key: entry } = useLocation();
  const memories = useMemories();
  const memory = useMemory<Visit<T>>(`kept ${name}`);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const initial = memory.current?.initial ?? value;
  const ofForm = `operator-onboarding.io/draft ${pathname}${search} `;
  const key = `${ofForm}${name} ${JSON.stringify(initial)}`;

  if (!memory.current) {
    const stored = read<T>(key);
    const isReturn = stored?.entry === entry;
    memory.current = {
      initial,
      found: stored?.value,
      notice: stored && (isReturn ? 'restored' : 'offered'),
      pending: stored && isReturn ? { value: stored.value } : undefined,
    };
  }
  const visit = memory.current;

  // When two fields change at once the scaffolder drops one change, so the value is sent until it arrives.
  useEffect(() => {
    const { pending } = visit;
    if (!pending) {
      return;
    }
    if ((pending.sent ? isMatch : isEqual)(value, pending.value)) {
      visit.pending = undefined;
    } else {
      pending.sent = true;
      onChange(pending.value);
    }
    redraw();
  });

  const keep = (kept: T) => {
    attempt(() =>
      sessionStorage.setItem(key, JSON.stringify({ entry, value: kept })),
    );
  };
  function replace(next: T, notice?: Visit<T>['notice']) {
    memories.clear();
    memories.set(`kept ${name}`, memory);
    Object.assign(visit, { notice, pending: { value: next } });
    redraw();
  }
  return {
    notice: visit.notice,
    restoring: visit.pending !== undefined,
    keep,
    restore() {
      keep(visit.found!);
      replace(visit.found!, 'restored');
    },
    discard() {
      attempt(() =>
        Object.keys(sessionStorage)
          .filter(each => each.startsWith(ofForm))
          .forEach(each => sessionStorage.removeItem(each)),
      );
      replace(initial);
    },
  };
}
