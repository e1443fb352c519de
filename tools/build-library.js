// Builds only the library, of the project in the working folder.
import { createBuilder } from 'vite';

const builder = await createBuilder();
await builder.build(builder.environments.library);
