import { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { hasElectron } from '../support/environment';
import { countDifferences, countPixels, EditorPage } from './editor-page';

const sparks = {
  transform: { position: [0, 1, 0] },
  main: { startLifetime: 0.25, startSpeed: 0, startSize: 0.2, simulationSpace: 'world' },
  shape: { shapeType: 'sphere', radius: 0.5 },
  emission: { rateOverTime: 400 },
};

describe.skipIf(!hasElectron)('previewing and comparing', () => {
  let editor: EditorPage;
  const picture = async () => (await editor.pictures())[0];
  const time = async () => Number(await editor.box('Time').inputValue());
  const isSaved = async () => !(await editor.app.title()).startsWith('•');
  const inMenu = async (menu: string, change: () => Promise<void>) => {
    await editor.click(menu);
    await change();
    await editor.page.keyboard.press('Escape');
  };

  beforeAll(async () => void (editor = await EditorPage.launch()));
  beforeEach(async () => {
    await editor.reset();
    await editor.openSystems(sparks);
    await editor.seek(0.3);
  });
  afterEach(() => expect(editor.app.errors.splice(0)).toEqual([]));
  afterAll(() => editor.app.close());

  it('steps, and rerolls the seed as an edit that undo takes back', async () => {
    const before = await picture();
    await editor.click('Step forward');
    await expect.poll(time).toBe(0.32);
    await editor.page.keyboard.press(',');
    await editor.click('Reroll the seed');
    expect(countDifferences(before, await picture(), 8)).toBeGreaterThan(500);
    await editor.app.clickMenu('Undo');
    await expect.poll(isSaved).toBe(true);
    expect(countDifferences(before, await picture())).toBe(0);
  });

  it('goes back to the start of a loop range', async () => {
    await editor.click('Loop a range');
    await editor.seek(2);
    await editor.click('Play');
    await expect.poll(time).toBeLessThan(1);
    await editor.click('Pause');
    await editor.drawn();
    expect(await time()).toBeLessThanOrEqual(0.3);
  });

  it('emits with overrides where the scene is clicked, only with the tool on', async () => {
    const click = () => editor.page.locator('.picture').click({ position: { x: 60, y: 60 } });
    const pixel = async () => (({ data, width }) => data[4 * (60 * width + 60)])(await picture());
    await click();
    const [[alive], dark] = [await editor.counts(), await pixel()];
    await inMenu('Emit overrides', () => editor.type('Count', '7'));
    await editor.click('Click to emit');
    await click();
    expect([alive, ...(await editor.counts())]).toEqual([100, 107]);
    expect(await pixel()).toBeGreaterThan(dark + 100);
  });

  it('gives a new system Auto, and moves it to the GPU only when a drag ends', async () => {
    const running = () =>
      editor.page
        .locator('kunai-inspector')
        .evaluate(({ editor }: any) => editor.preview.sides[0].instance.systems[1].backend);
    const note = () => editor.page.locator('kunai-backend-note p').innerText();
    // Auto passes a software adapter by.
    const inPage = editor.page.locator('kunai-inspector');
    await inPage.evaluate(({ editor }: any) => {
      const adapterInfo = { value: { isFallbackAdapter: false }, configurable: true };
      Object.defineProperty(editor.preview.scene.device, 'adapterInfo', adapterInfo);
    });
    onTestFinished(
      async () => void (await inPage.evaluate(({ editor }: any) => delete editor.preview.scene.device.adapterInfo)),
    );
    await editor.click('Add system');
    await editor.type('Max Particles', '19999');
    await editor.type('Rate over Time', '10000');
    await editor.seek(0.05);
    expect([(await editor.effect()).systems[1].backend, await note()]).toEqual([
      'auto',
      'CPU Up to 19,999 particles. The GPU takes over at 20,000.',
    ]);
    const [x, y] = await editor.middleOf(editor.page.getByText('Max Particles', { exact: true }));
    await editor.page.mouse.move(x, y);
    await editor.page.mouse.down();
    await editor.page.mouse.move(x + 40, y, { steps: 2 });
    await expect.poll(note).toMatch(/^GPU Up to 20,/);
    expect([await editor.counts(), await running()]).toEqual([[520], 'cpu']);
    await editor.page.mouse.up();
    await expect.poll(running).toBe('gpu');
    expect([await editor.counts(), await time()]).toEqual([[520], 0.05]);
    expect(await editor.page.locator('.backend').allInnerTexts()).toEqual(['CPU', 'GPU']);
  });

  it('reads both sides back on a path and under load, and leaves the document saved', async () => {
    await inMenu('Preview path', () => editor.choose('Path', 'Line'));
    await editor.click('Side by side');
    await editor.control('Load').press('ArrowRight');
    await editor.click('Verdict');
    await editor.click('Compare states');
    await expect
      .poll(() => editor.page.locator('kunai-verdict-table p').innerText())
      .toBe('At 0.30 s the back ends agree on 1,000 particles.');
    expect(await isSaved()).toBe(true);
  });

  it('plays many instances in view, the same on both sides, and refuses more than the limit', async () => {
    const isLit = (r: number, g: number, b: number) => Math.min(r, g, b) > 150;
    /** How much of the picture's width has particles in it. */
    const spread = ({ data, width }: PNG) => {
      const columns = new Set<number>();
      for (let i = 0; i < data.length; i += 4)
        if (isLit(data[i], data[i + 1], data[i + 2])) columns.add((i / 4) % width);
      return [Math.min(...columns) / width, Math.max(...columns) / width];
    };
    await editor.click('Side by side');
    await editor.control('Instances').press('ArrowRight');
    expect(await editor.counts()).toEqual([1000, 1000]);
    const [cpu, gpu] = await editor.pictures();
    expect(countDifferences(cpu, gpu, 8)).toBe(0);
    expect(spread(cpu)).toSatisfy(([left, right]) => left > 0 && left < 0.25 && right > 0.75 && right < 0.99);

    await editor.type('Rate over Time', '200');
    await editor.seek(0.1);
    await editor.click('Verdict');
    await editor.click('Compare states');
    await editor.page.getByText('At 0.10 s the back ends agree on 200 particles.').waitFor();

    await editor.control('Load').press('End');
    await editor.page.getByText('10 instances of 4M particles are more than the limit of 4M in all.').waitFor();
    expect(await editor.control('Load').inputValue()).toBe('0');
    await editor.click('Single');
    expect(await editor.counts()).toEqual([20]);
  });

  it('seeks and plays while kernels compile, and catches up once they are ready', async () => {
    const alive = async () => (await editor.page.locator('.alive').allInnerTexts()).map(Number);
    const note = editor.control('GPU view').getByRole('status');
    const tick = (name: string) => editor.page.getByRole('checkbox', { name: `Enable ${name}` }).click();
    await tick('Force over Lifetime');
    let finishCompiling = await editor.stallCompiler();
    await editor.click('Side by side');
    await editor.type('Time', '0.1');
    await expect.poll(alive).toEqual([40, 0]);
    await note.getByText('You can go on editing.').waitFor();
    const litOnCpu = async () => countPixels((await editor.picturesNow())[0], (r) => r > 150);
    await expect.poll(litOnCpu).toBeGreaterThan(100);
    await finishCompiling();
    expect([await editor.counts(), await note.count()]).toEqual([[40, 40], 0]);

    // An edit that needs other kernels leaves the GPU side playing as it was.
    finishCompiling = await editor.stallCompiler();
    await tick('Size over Lifetime');
    await editor.type('Rate over Time', '200');
    await editor.type('Time', '0.2');
    await expect.poll(alive).toEqual([40, 80]);
    await note.getByText('Your edit shows in a moment.').waitFor();
    await editor.click('Burst');
    await finishCompiling();
    await expect.poll(() => editor.counts()).toEqual([90, 90]);
  });

  it('wipes between the sides, and shows where they differ', async () => {
    await editor.click('Side by side');
    await editor.click('Wipe');
    // The gizmos would cover some of what is counted.
    await editor.click('Show gizmos');
    await editor.drawn();
    // The sides agree, so one is painted red: for each look, since a change of layout draws it again.
    const paint = () =>
      editor.page
        .locator('.picture canvas')
        .last()
        .evaluate((canvas: any) => {
          const red = new (globalThis as any).OffscreenCanvas(canvas.width, canvas.height);
          Object.assign(red.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, canvas.width, canvas.height);
          canvas.getContext('bitmaprenderer').transferFromImageBitmap(red.transferToImageBitmap());
        });
    const share = async (test: Parameters<typeof countPixels>[1]) => {
      const shown = PNG.sync.read(await editor.page.locator('.picture').screenshot());
      return countPixels(shown, test) / (shown.width * shown.height);
    };
    const painted = (test: Parameters<typeof countPixels>[1]) => expect.poll(() => paint().then(() => share(test)));
    const isRed = (r: number, g: number) => r > 250 && g < 5;
    await editor.control('Wipe position').press('Home');
    await painted(isRed).toBeGreaterThan(0.85);
    for (let i = 0; i < 10; i++) await editor.page.keyboard.press('ArrowRight');
    await painted(isRed).toSatisfy((red: number) => red > 0.1 && red < 0.5);

    const isBlack = (r: number, g: number, b: number) => r + g + b === 0;
    await editor.click('Difference');
    await painted(isBlack).toBeLessThan(0.01);
    await editor.click('Step forward');
    await expect.poll(() => share(isBlack)).toBeGreaterThan(0.7);
  });

  it('graphs both sides while playing', async () => {
    await editor.click('Side by side');
    await editor.control('Instances').press('ArrowRight');
    await editor.click('Verdict');
    await editor.click('Graphs');
    await editor.click('Play');
    const latest = () => editor.page.locator('.latest span').allTextContents();
    await expect.poll(latest).toEqual(Array(8).fill(expect.stringMatching(/^\d/)));
  });

  it('sweeps with progress until it is cancelled, and drops the load in the single view', async () => {
    await editor.click('Side by side');
    await editor.control('Load').press('ArrowRight');
    await editor.click('Sweep');
    await editor.click('Run sweep');
    await expect.poll(() => editor.page.locator('kunai-sweep-map td:is(.cpu, .gpu)').count()).toBeGreaterThan(2);
    expect(await editor.page.getByRole('progressbar').evaluate((bar: any) => bar.value)).toBeGreaterThan(0.05);
    await editor.click('Cancel');
    expect(await editor.page.locator('.outcome').innerText()).toMatch(
      /^With one instance, .*(faster|win) .*\dK? particles/,
    );
    await editor.click('1,000 at once');
    await editor.page.getByText('With 1,000 instances, no count was timed on both back ends.').waitFor();
    await editor.click('Single');
    await editor.seek(0.3);
    expect([await editor.counts(), editor.app.errors]).toEqual([[100], []]);
  });

  it('says when the device refuses a frame, and draws again after an edit', async () => {
    await editor.page.evaluate(() => {
      const { prototype } = (globalThis as any).GPUDevice;
      const { createCommandEncoder } = prototype;
      prototype.createCommandEncoder = function (...args: unknown[]) {
        prototype.createCommandEncoder = createCommandEncoder;
        this.createBuffer({ size: 4, usage: 0 });
        return createCommandEncoder.apply(this, args);
      };
    });
    await editor.click('Step forward');
    const problem = editor.page.getByText(/cannot be shown: the graphics device reported an error.*usage/i);
    await problem.waitFor();
    await editor.type('Rate over Time', '200');
    expect([await editor.counts(), await problem.count()]).toEqual([[50], 0]);
  });
});
