import type { Delegation, Role } from '../contract/plan';
import type { Budget } from '../contract/task-options';

const MAX_DEPTH = 2;
const MAX_FAN_OUT = 3;

export class DelegationError extends Error {
  constructor(readonly bound: 'depth' | 'fan_out' | 'deadline' | 'tokens') {
    super(`The child would break its parent’s ${bound} bound.`);
  }
}

/** What an agent may spend, and hand on. A run's deadline and token budget are those of its root context. */
export class DelegationContext {
  private children = 0;
  private committedTokens = 0;

  private constructor(
    readonly role: Role,
    readonly depth: number,
    /** In milliseconds since the epoch. */
    readonly deadline: number,
    readonly tokenAllocation: number,
  ) {}

  static root({ timeout_seconds, max_tokens }: Budget, now: number): DelegationContext {
    return new DelegationContext('executor', 0, now + Math.ceil(timeout_seconds * 1000), max_tokens);
  }

  /** Neither spent here nor given to a child. */
  get remainingTokens(): number {
    return Math.max(0, this.tokenAllocation - this.committedTokens);
  }

  spend(tokens: number): void {
    this.committedTokens += Math.max(0, tokens);
  }

  /** A child's context. Its tokens leave this one's remainder. */
  derive(role: Role, { tokens, deadline = this.deadline }: { tokens: number; deadline?: number }): DelegationContext {
    if (this.depth >= MAX_DEPTH) throw new DelegationError('depth');
    if (this.children >= MAX_FAN_OUT) throw new DelegationError('fan_out');
    if (!(deadline <= this.deadline)) throw new DelegationError('deadline');
    if (!Number.isInteger(tokens) || tokens < 1 || tokens > this.remainingTokens) throw new DelegationError('tokens');
    this.children++;
    this.committedTokens += tokens;
    return new DelegationContext(role, this.depth + 1, deadline, tokens);
  }

  /** Hands all that is left to a child while `work` lasts. What the child spent is then spent here, and its place is free. */
  async lend<T>(role: Role, work: (child: DelegationContext) => Promise<T>): Promise<T> {
    const child = this.derive(role, { tokens: this.remainingTokens });
    try {
      return await work(child);
    } finally {
      this.children--;
      this.committedTokens += child.committedTokens - child.tokenAllocation;
    }
  }

  describe(): Delegation {
    return {
      role: this.role,
      depth: this.depth,
      max_depth: MAX_DEPTH,
      max_fan_out: MAX_FAN_OUT,
      deadline: new Date(this.deadline).toISOString(),
      token_allocation: this.tokenAllocation,
      scheduling_enabled: false,
    };
  }
}
