/** Why the built-in judge could not be fetched or run, with the remedy. Its message is for the user. */
export class JudgeFailure extends Error {}
