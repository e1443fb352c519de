import { defineModule } from './module';

export const textureSheetAnimation = defineModule({ title: 'Texture Sheet Animation', help: '', fields: {} });
