import { Button, Flex } from '@backstage/ui';
import { Reading } from '@operator-onboarding/backstage-plugin-operators-common';
import { useClusterSignIn } from '../polling/ClusterSignIn';
import { useText } from '../useText';
import { useTextStyles } from './styles';

/** For a cluster that wants the user's own token. */
export function SignInButton({ reading }: { reading: Reading }) {
  const t = useText();
  const { small } = useTextStyles();
  const { signIn, failures } = useClusterSignIn();
  const { state, authProvider: provider } = reading;
  if (state !== 'needs-token' || !provider) return null;
  return (
    <Flex align="center" gap="3">
      <Button variant="secondary" onPress={() => signIn(provider)}>
        {t('health.signIn.button', { provider })}
      </Button>
      <span className={small}>{failures[provider]}</span>
    </Flex>
  );
}
