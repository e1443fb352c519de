export { default } from '../arena/vite.config';
