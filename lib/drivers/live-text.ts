import type { Bus } from '../queue/bus';

/** The text of the turn being written. It is published only once someone watches. */
export class LiveText {
  readonly close: () => void;
  private watched = false;
  private turn = 0;
  private text = '';

  constructor(
    private readonly bus: Bus,
    private readonly taskId: string,
  ) {
    this.close = bus.subscribe(taskId, ({ type }) => type === 'watch' && this.watch());
  }

  beginTurn(turn: number): void {
    this.turn = turn;
    this.text = '';
  }

  /** Keeps the text before `offset`, and goes on with `text`. */
  write(offset: number, text: string): void {
    this.text = (offset < this.text.length ? this.text.slice(0, offset) : this.text) + text;
    if (this.watched) this.bus.publish(this.taskId, { type: 'answer.delta', turn: this.turn, offset, text });
  }

  /** Catches a new watcher up. */
  private watch(): void {
    this.watched = true;
    if (this.text) this.write(0, this.text);
  }
}
