/** A reason not to start that the user can act on. It is printed as one sentence, with no stack. */
export class StartError extends Error {}
