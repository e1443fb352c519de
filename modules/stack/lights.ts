import { defineModule } from './module';

export const lights = defineModule({ title: 'Lights', help: '', fields: {} });
