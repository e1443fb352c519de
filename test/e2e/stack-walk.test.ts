import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Locator } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { defaultsOf, type Fields } from '../../modules/fields/fields';
import { stackEntries } from '../../modules/stack/stack';
import { shownFields } from '../../renderer/inspector/shown-fields';
import { hasElectron, temporaryFolder } from '../support/environment';
import { triangleGltf } from '../support/models';
import { EditorPage, writeEffect } from './editor-page';

/** The label of each row that shows its whole label and has something to press or type in. */
function usableRows(parent: Locator): Promise<string[]> {
  return parent.locator('kunai-field-row').evaluateAll((rows) => {
    const hasControl = (root: ParentNode): boolean =>
      [...root.querySelectorAll('*')].some(
        (element) =>
          (element.matches('input, select, button') && element.clientWidth > 0) ||
          (element.shadowRoot && hasControl(element.shadowRoot)),
      );
    return rows.flatMap(({ shadowRoot }) => {
      const label = shadowRoot!.querySelector('.label')!;
      return hasControl(shadowRoot!) && label.scrollWidth <= label.clientWidth ? [label.textContent!] : [];
    });
  });
}

const labelsOf = (fields: Fields) => shownFields(fields, defaultsOf(fields)).map(({ label }) => label);

it.skipIf(!hasElectron)('shows every module, edits each kind of field, and reopens the result', async () => {
  const path = join(temporaryFolder(), 'stack.vfx');
  const rock = join(dirname(path), 'rock.gltf');
  writeEffect(path, { name: 'Rocket', main: { maxParticles: 10 } });
  writeFileSync(rock, triangleGltf().text);
  const editor = await EditorPage.launch({ file: path });
  onTestFinished(() => editor.app.close());
  const { page } = editor;
  const foldout = (title: string) => page.locator(`kunai-foldout[label="${title}"]`);
  const menuText = (label: string) => page.locator(`select[aria-label="${label}"] option:checked`).textContent();
  await editor.click('Stop');

  for (const [, { title, fields, alwaysOn }] of stackEntries) {
    if (!alwaysOn) {
      expect(await usableRows(foldout(title)), title).toEqual([]);
      // Waiting for each box to hold still would cost several frames, all drawn in software.
      await editor.control(`Enable ${title}`).check({ force: true });
    }
    const rows = await usableRows(foldout(title));
    // A material has an order of its own, and a button for each layer that it lacks.
    const layers = (await foldout(title).locator('.spare button').allTextContents()).map((text) => text.trim());
    if (layers.length > 0) expect([...rows, ...layers].sort(), title).toEqual(labelsOf(fields).sort());
    else expect(rows, title).toEqual(labelsOf(fields));
  }

  const colliders = foldout('Collision');
  await colliders.getByRole('button', { name: 'Add to Colliders' }).click();
  expect(await usableRows(editor.control('Colliders 1'))).toEqual(['Shape', 'Position', 'Rotation', 'Point']);
  await editor.choose('Colliders 1 Shape', 'Sphere');
  expect(await usableRows(editor.control('Colliders 1'))).toEqual(['Shape', 'Position', 'Rotation', 'Radius', 'Point']);

  await editor.type('Speed Range max', '7');

  await foldout('Lights').getByRole('button', { name: 'Color picker' }).click();
  await editor.type('Hex', '#ff0000');
  await page.keyboard.press('Escape');

  await editor.choose('Shape', 'Mesh');
  await editor.choose('Mesh', 'Capsule');
  expect(await menuText('Mesh')).toBe('Capsule');
  await editor.app.answerOpenDialog(rock);
  await editor.click('Choose Mesh');
  await expect.poll(() => menuText('Mesh')).toBe('rock.gltf');

  await editor.click('Add to Sub Emitters');
  await editor.click('Sub Emitters 1 Inherit');
  await page.getByRole('checkbox', { name: 'Size', exact: true }).click();
  await page.keyboard.press('Escape');
  await editor.choose('Sub Emitters 1 Emitter', 'New system');
  await page
    .getByRole('treeitem')
    .filter({ has: editor.control('Sub-emitter') })
    .click();
  await editor.type('Name', 'Sparks');
  await editor.control('Enable Sub Emitters').check();
  await editor.click('Add to Sub Emitters');
  await editor.choose('Sub Emitters 1 Emitter', 'Rocket');
  expect(await page.getByRole('alert').innerText()).toContain('cycle: "Rocket" → "Sparks" → "Rocket"');
  expect(await menuText('Sub Emitters 1 Emitter')).toBe('None');

  const [saved] = (await editor.save(path)).systems;
  expect(saved).toMatchObject({
    shape: { mesh: 'rock.gltf' },
    rotationBySpeed: { range: [0, 7] },
    collision: { colliders: [{ shape: 'sphere' }] },
    subEmitters: { subEmitters: [{ emitter: 'Sparks', properties: ['size'] }] },
    lights: { color: [1, 0, 0, 1] },
    children: [{ name: 'Sparks' }],
  });
  expect(stackEntries.filter(([name, { alwaysOn }]) => !alwaysOn && !saved[name])).toEqual([]);

  await editor.open(path);
  await expect.poll(() => menuText('Sub Emitters 1 Emitter')).toBe('Sparks');
  expect([await menuText('Mesh'), await editor.box('Speed Range max').inputValue()]).toEqual(['rock.gltf', '7']);
  await editor.click('Fold all modules');
  expect(await page.locator('kunai-foldout kunai-field-row').count()).toBe(0);
  expect(editor.app.errors).toEqual([]);
});
