import fc from 'fast-check';

// A property test that names no seed of its own still gives the same cases in every run.
fc.configureGlobal({ seed: Number(process.env.KUNAI_SEED ?? 1) });
