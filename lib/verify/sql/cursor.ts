// Walks over a query's tokens. What stands in brackets is one node, so a clause ends at the next keyword on its level.
import { sqlName, sqlTokens, type SqlToken } from '../../text/sql';

type Node = SqlToken | { type: 'group'; nodes: Node[] };

const DEEPEST = 40;

/** SQL that is valid, since it ran, but that the verifier does not follow. */
export class NotFollowed extends Error {}

const isOneOf = (node: Node | undefined, texts: string[]): node is SqlToken =>
  (node?.type === 'word' || node?.type === 'symbol') && texts.includes(node.text);

export class Cursor {
  private at = 0;

  constructor(private readonly nodes: Node[]) {}

  static over(sql: string): Cursor {
    const open: Node[][] = [[]];
    for (const token of sqlTokens(sql)) {
      const symbol = token.type === 'symbol' ? token.text : null;
      if (symbol === '(') {
        const nodes: Node[] = [];
        open.at(-1)!.push({ type: 'group', nodes });
        open.push(nodes);
      } else if (symbol === ')') open.pop();
      else if (symbol !== ';') open.at(-1)!.push(token);
      if (!open.length || open.length > DEEPEST) throw new NotFollowed();
    }
    return new Cursor(open[0]!);
  }

  get isDone(): boolean {
    return this.at >= this.nodes.length;
  }

  /** Whether one of these keywords or symbols comes next. */
  sees(...texts: string[]): boolean {
    return isOneOf(this.nodes[this.at], texts);
  }

  holds(text: string): boolean {
    return this.nodes.some((node) => isOneOf(node, [text]));
  }

  /** The name of the column, if all of this is just `name` or `table.name`. */
  bareName(): string | null {
    const last = this.nodes.at(-1);
    const isBare = this.nodes.length === 1 || (this.nodes.length === 3 && isOneOf(this.nodes[1], ['.']));
    return isBare && (last?.type === 'word' || last?.type === 'name') ? last.text : null;
  }

  endsWith(text: string): boolean {
    return isOneOf(this.nodes.at(-1), [text]);
  }

  take(...texts: string[]): string | null {
    const node = this.nodes[this.at];
    if (!isOneOf(node, texts)) return null;
    this.at++;
    return node.text;
  }

  expect(text: string): void {
    if (!this.take(text)) throw new NotFollowed();
  }

  expectEnd(): void {
    if (!this.isDone) throw new NotFollowed();
  }

  takeToken(...types: SqlToken['type'][]): string | null {
    const node = this.nodes[this.at];
    if (!node || node.type === 'group' || !types.includes(node.type)) return null;
    this.at++;
    return node.text;
  }

  /** Where only a name can stand, SQLite takes a string for one. */
  name(): string {
    const name = this.takeToken('word', 'name', 'string');
    if (name === null) throw new NotFollowed();
    return sqlName(name);
  }

  takeGroup(): Cursor | null {
    const node = this.nodes[this.at];
    if (node?.type !== 'group') return null;
    this.at++;
    return new Cursor(node.nodes);
  }

  group(): Cursor {
    const group = this.takeGroup();
    if (!group) throw new NotFollowed();
    return group;
  }

  /** Takes all that comes before the next of these keywords or symbols. */
  until(...texts: string[]): Cursor {
    const start = this.at;
    const isInComparison = () => this.sees('from') && isOneOf(this.nodes[this.at - 1], ['distinct']);
    while (!this.isDone && (!this.sees(...texts) || isInComparison())) this.at++;
    return new Cursor(this.nodes.slice(start, this.at));
  }

  /** Takes the rest, in the pieces that these keywords or symbols set apart. */
  split(...separators: string[]): Cursor[] {
    const pieces: Cursor[] = [];
    while (!this.isDone) {
      pieces.push(this.until(...separators));
      this.take(...separators);
    }
    return pieces;
  }
}
