/** Instances share this many lights, or as many as the one that asks for most. */
export const sharedLights = 8;
