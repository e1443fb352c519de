/** Follows each page of the manual in a game that has the built package installed, and the presets in `fx/`. */
import { spawnSync } from 'node:child_process';
import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { createServer, runnerImport } from 'vite';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { smallGame, useBrowser } from '../package/small-game';
import { cliScript, distFolder, hasChromium, isPosix, projectFolder } from '../support/environment';
import { blocksOf, manualPages } from './markdown';
import { type Program, programsOf } from './programs';
import { sampleFiles } from './sample-files';

/** Lines that install Kunai, open the editor or run the project's own scripts have tests of their own. */
const commandsOf = (page: string): string[] =>
  blocksOf(page, 'sh')
    .flatMap((block) => block.split('\n'))
    .filter((line) => /^(npx )?kunai [a-z]+ /.test(line));

const programs = manualPages.flatMap(programsOf);
let game: Awaited<ReturnType<typeof smallGame>>;

beforeAll(async () => {
  game = await smallGame(Object.assign(sampleFiles(), ...programs.map(({ files }) => files)));
  const copies = { presets: 'fx', textures: 'textures', models: 'models' };
  for (const [from, to] of Object.entries(copies))
    cpSync(join(projectFolder, 'assets', from), game.at(to), { recursive: true });
  cpSync(join(distFolder, 'look'), game.at('node_modules/kunai-vfx/dist/look'), { recursive: true });
  symlinkSync(join(projectFolder, 'node_modules/@types'), game.at('node_modules/@types'), 'junction');
});

function runCommands(page: string): void {
  for (const line of commandsOf(page)) {
    const command = line.replace(/^(npx )?kunai/, `"${process.execPath}" "${cliScript}"`);
    const { status, stdout, stderr } = spawnSync(command, { shell: true, cwd: game.at(), encoding: 'utf8' });
    expect(status, `${line}\n${stdout}${stderr}`).toBe(0);
  }
}

async function runInNode({ entry }: Program): Promise<Outcome> {
  const outcome: Outcome = { printed: [], problems: [] };
  const spies = [
    vi.spyOn(console, 'log').mockImplementation((value) => outcome.printed.push(String(value))),
    vi.spyOn(console, 'warn').mockImplementation((value) => outcome.problems.push(String(value))),
    vi.spyOn(console, 'error').mockImplementation((value) => outcome.problems.push(String(value))),
  ];
  process.chdir(game.at());
  try {
    const { module } = await runnerImport<{ engine: { dispose(): void } }>(game.at(entry), game.config());
    outcome.problems.push(...warningsIn(module));
    module.engine.dispose();
  } finally {
    process.chdir(projectFolder);
    for (const spy of spies) spy.mockRestore();
  }
  return outcome;
}

interface Outcome {
  printed: string[];
  problems: string[];
}

/** Of the prefabs among a program's names. */
const warningsIn = (names: object): string[] =>
  Object.values(names).flatMap((value) => value?.warnings?.map(({ message }: Error) => message) ?? []);

it('has examples whose types are right', () => {
  const { config } = ts.readConfigFile(join(projectFolder, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, projectFolder);
  const paths = programs.flatMap(({ files }) => Object.keys(files)).map((name) => game.at(name));
  const program = ts.createProgram(paths, { ...options, baseUrl: projectFolder, types: [] });
  const faults = paths.flatMap((path) => {
    const file = program.getSourceFile(path);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  });
  expect(paths.length).toBeGreaterThan(30);
  expect(ts.formatDiagnostics(faults, ts.createCompilerHost(options))).toBe('');
});

describe.runIf(isPosix).skipIf(!hasChromium)('the manual (POSIX)', () => {
  const open = useBrowser();

  async function runInBrowser({ entry }: Program): Promise<Outcome> {
    writeFileSync(game.at('main.js'), 'window.game = {};');
    const server = await createServer(game.config({ optimizeDeps: { noDiscovery: true } }));
    onTestFinished(() => server.close());
    const { page, problems } = await open((await server.listen()).resolvedUrls!.local[0]);
    const printed: string[] = [];
    page.on('console', (message) => printed.push(message.text()));
    const warnings = await page.evaluate<string[]>(`import('/${entry}').then(${warningsIn})`);
    // three.js says that the software renderer lacks an extension.
    return { printed, problems: [...warnings, ...problems.filter((text) => !text.includes('KHR_parallel_shader'))] };
  }

  it.each(manualPages.filter((page) => commandsOf(page).length + programsOf(page).length > 0))(
    'runs the commands and the code of %s',
    async (page) => {
      runCommands(page);
      for (const program of programsOf(page)) {
        const { printed, problems } = await (program.engine === 'three' ? runInBrowser : runInNode)(program);
        expect(problems, program.engine).toEqual([]);
        expect(printed, program.engine).toEqual(expect.arrayContaining(program.printed));
      }
    },
  );
});
