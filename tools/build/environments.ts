import type { Plugin } from 'vite';

type Filter = NonNullable<Plugin['applyToEnvironment']>;

/** The builds that a game's bundler takes in: that for Babylon.js, and that for three.js. */
export const isLibrary: Filter = ({ name }) => name === 'library' || name === 'three';

export const isForGames: Filter = (environment) => isLibrary(environment) || environment.name === 'script';
