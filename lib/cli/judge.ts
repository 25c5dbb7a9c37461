import { megabytes, whyNotReady, type DownloadProgress } from '../contract/judges';
import { createBuiltinJudge } from '../judges/builtin/builtin-judge';
import { downloadJudge } from '../judges/builtin/download';
import { DownloadCancelled } from '../judges/builtin/download-lock';
import { describeDamage, JudgeFailure } from '../judges/builtin/failure';
import { findDamage } from '../judges/builtin/files';
import { downloadSize, readJudgeSetup } from '../judges/builtin/setup';
import { onStopSignal } from './signals';
import { CLEAR_LINE, EXIT, printable, progressBar } from './terminal';

/** A bar on a terminal, and nothing in a pipe. */
export function downloadBar(stream: Pick<NodeJS.WriteStream, 'isTTY' | 'write'>, total: number) {
  let shown = '';
  function draw(line: string) {
    if (stream.isTTY && line !== shown) stream.write(CLEAR_LINE + line);
    shown = line;
  }
  return {
    show({ step, bytes }: DownloadProgress) {
      const words = step === 'model' ? `${megabytes(bytes)} of ${megabytes(total)}` : 'the runtime, through npm';
      draw(`${progressBar(bytes, total)} ${words}`);
    },
    clear: () => draw(''),
  };
}

export async function download(): Promise<number> {
  const setup = readJudgeSetup(process.env);
  const bar = downloadBar(process.stderr, downloadSize(setup));
  const stop = new AbortController();
  onStopSignal(() => stop.abort(new DownloadCancelled()));
  try {
    await downloadJudge(setup, { env: process.env, signal: stop.signal, onProgress: bar.show }).finally(bar.clear);
  } catch (error) {
    if (!(error instanceof JudgeFailure)) throw error;
    console.error(printable(error.message));
    return EXIT.failure;
  }
  console.log(`The built-in judge is ready, in ${setup.folder}`);
  return EXIT.success;
}

export async function status(): Promise<number> {
  const setup = readJudgeSetup(process.env);
  const { model, modelFolder, runtime, runtimeFolder } = setup;
  const notReady = whyNotReady(await createBuiltinJudge(process.env, setup).status());
  const damage = notReady ? null : await findDamage(setup);
  const problem = damage ? describeDamage(damage) : notReady;
  const lines = [
    `Model     ${model.repository} (${model.licence})`,
    `Revision  ${model.revision}`,
    `Files     ${model.files.map(({ name }) => name).join(' ')}`,
    `          in ${modelFolder}`,
    `Runtime   ${runtime.packages.map(({ name, version }) => `${name}@${version}`).join(' ')}`,
    `          in ${runtimeFolder}`,
    '',
    problem ?? 'The built-in judge is ready, and every file has its digest.',
  ];
  console.log(lines.join('\n'));
  return problem ? EXIT.failure : EXIT.success;
}
