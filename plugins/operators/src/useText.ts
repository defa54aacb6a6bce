import {
  TranslationFunction,
  useTranslationRef,
} from '@backstage/frontend-plugin-api';
import { operatorsTranslationRef } from './translation';

export type Translate = TranslationFunction<typeof operatorsTranslationRef.T>;

export const useText = (): Translate =>
  useTranslationRef(operatorsTranslationRef).t;
