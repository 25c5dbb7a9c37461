import { SignInEnd } from '@/components/tools/sign-in-end';

export const metadata = { title: 'Signing in' };

export default function Page() {
  return <SignInEnd />;
}
