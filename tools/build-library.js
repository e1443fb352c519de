// Builds only the libraries, of the project in the working folder.
import { createBuilder } from 'vite';

const builder = await createBuilder();
for (const name of ['library', 'three'])
  if (builder.environments[name]) await builder.build(builder.environments[name]);
