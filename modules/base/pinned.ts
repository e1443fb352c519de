/**
 * The same object to its users, but with the fields that it starts with on its prototype. V8 takes those for constants,
 * so a typed array among them is reached with no loads. A field that is written later is an ordinary one from then on.
 */
export const pinned = <Value extends object>(value: Value): Value => Object.create(value) as Value;
