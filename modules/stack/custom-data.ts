import { defineModule } from './module';

export const customData = defineModule({ title: 'Custom Data', help: '', fields: {} });
