import { Command, Option } from 'commander';
import { StartError } from '../config/start-error';
import { VERSION } from '../version';

const program = new Command('proofrun')
  .description('Runs tasks with AI models, and checks against recorded evidence whether the work really happened.')
  .version(VERSION);

// Each command loads only what it needs, so that the quick ones stay quick.
program
  .command('serve')
  .description('start the server')
  .addOption(new Option('--dev').hideHelp())
  .action(async (options) => (await import('./serve')).serve(options));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof StartError)) throw error;
  console.error(error.message);
  process.exit(1);
}
