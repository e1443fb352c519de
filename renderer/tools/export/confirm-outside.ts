import { html } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import type { OutsideFiles } from '../../../modules/protocol/host-api';
import { ModalDialog } from '../../shell/host/modal-dialog';

const listStyle = { margin: '0', paddingLeft: '18px', maxHeight: '180px', overflow: 'auto', overflowWrap: 'anywhere' };

/** Names every file, since the effect's author may have chosen them and not the user. */
export async function confirmOutside({ outside, project }: OutsideFiles): Promise<boolean> {
  const [files, them] = outside.length === 1 ? ['a file', 'it'] : [`${outside.length} files`, 'them'];
  const choice = await new ModalDialog().show(html`
    <form method="dialog">
      <h2>Include ${files} from outside the project?</h2>
      <p style="overflow-wrap: anywhere">
        ${project ? `The project is ${project}.` : 'The effect is not saved in a project yet.'} Whoever gets this export
        can see ${them}.
      </p>
      <ul style=${styleMap(listStyle)}>
        ${outside.map(({ path, owner }) => html`<li>${path} (${owner})</li>`)}
      </ul>
      <footer>
        <button value="include">Include</button>
        <button value="cancel" class="primary" autofocus>Cancel</button>
      </footer>
    </form>
  `);
  return choice === 'include';
}
