export { LoginForm as default } from '@/components/login/login-form';

export const metadata = { title: 'Log in' };
