import { Command, CommanderError, Option } from 'commander';
import { StartError } from '../config/start-error';
import { VERSION } from '../version';
import { EXIT, UsageError } from './exit';

const program = new Command('proofrun')
  .description('Runs tasks with AI models, and checks against recorded evidence whether the work really happened.')
  .version(VERSION)
  .exitOverride()
  .showHelpAfterError('Add --help for usage and examples.');

const examples = (...lines: string[]) => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;

// Each command loads only what it needs, so that the quick ones stay quick.
program
  .command('serve')
  .description('start the server')
  .option('--replace-key', 'go on with a new signing key, after losing the old one')
  .addOption(new Option('--dev').hideHelp())
  .addHelpText('after', examples('proofrun serve', 'PORT=8080 PROOFRUN_SOURCES_DIR=~/reports proofrun serve'))
  .action(async (options) => (await import('./serve')).serve(options));

program
  .command('verify')
  .description('check a receipt or a report, offline')
  .argument('<file>', 'a receipt.json or a report.html')
  .option('--key <file>', 'the signer’s public key; without it the signer is not confirmed')
  .addHelpText(
    'after',
    examples('curl https://proofrun.example/api/keys > key.json', 'proofrun verify report.html --key key.json'),
  )
  .action(async (file, options) => {
    process.exitCode = await (await import('./verify')).verifyFile(file, options);
  });

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode ? EXIT.usage : EXIT.success);
  if (!(error instanceof StartError || error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exit(error instanceof UsageError ? EXIT.usage : EXIT.failure);
}
