/** What "world" collision meets in the editor and in the commands: the ground. A game supplies its own. */
export const editorWorld = { colliders: [{ shape: 'plane' }] } as const;
