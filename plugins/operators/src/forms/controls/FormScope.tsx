import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { createContext, ReactNode, useContext } from 'react';

export interface FormScope {
  /** The cluster that fills the pickers. */
  cluster?: string;
  /** The preset, workload or operator that the form is about. */
  subject?: string;
  /** The fields hold only what differs on `cluster`. */
  overriding?: boolean;
  /** The planner's errors, each with the field that it belongs at. */
  errors: Finding[];
  /** What the planner says will become of the workload's data. */
  aboutData?: Finding[];
  /** The field that takes the focus when it appears. */
  focus?: string;
}

export const FormScopeContext = createContext<FormScope>({ errors: [] });

export const useFormScope = (): FormScope => useContext(FormScopeContext);

/** Whether a dotted field is `parent`, or a part of it. */
export const isWithin = (field: string | undefined, parent: string): boolean =>
  `${field}.`.startsWith(`${parent}.`);

/** The errors of a field and of its parts. */
export function useErrors(field: string): Finding[] {
  return useFormScope().errors.filter(({ place }) =>
    isWithin(place.field, field),
  );
}

interface ErrorsOfProps {
  fields: string[];
  /** Gives the errors of all other fields instead. */
  except?: boolean;
  children: ReactNode;
}

/** Gives one of two editors of the same values its own errors, so that none shows twice. */
export function ErrorsOf({ fields, except = false, children }: ErrorsOfProps) {
  const scope = useFormScope();
  const errors = scope.errors.filter(
    ({ place }) =>
      fields.some(field => isWithin(place.field, field)) !== except,
  );
  return (
    <FormScopeContext.Provider value={{ ...scope, errors }}>
      {children}
    </FormScopeContext.Provider>
  );
}
