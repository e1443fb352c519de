import { type Plugin, Visitor } from 'vite';

/** The parts of a declaration that only the inspector and the reference show. */
const shownOnly = ['help', 'notes', 'label', 'unit', 'title', 'presets'];

/** For the library, where no one reads them. Error messages are made from the names and bounds of fields, and stay. */
export const withoutHelp: Plugin = {
  name: 'kunai:without-help',
  applyToEnvironment: ({ name }) => name === 'library',
  transform: {
    filter: { id: /\/modules\/(stack\/.*|format\/effect)\.ts$/ },
    handler(code) {
      const letters = code.split('');
      new Visitor({
        ObjectExpression({ properties, end }) {
          properties.forEach((property, i) => {
            const name = property.type === 'Property' && property.key.type === 'Identifier' ? property.key.name : '';
            if (shownOnly.includes(name)) letters.fill('', property.start, properties[i + 1]?.start ?? end - 1);
          });
        },
      }).visit(this.parse(code));
      return letters.join('');
    },
  },
};
