export { reverify } from '../reverify';
