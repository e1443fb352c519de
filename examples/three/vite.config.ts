export { default } from '../arena/vite.config.ts';
