import type { Prisma, PrismaClient } from './generated/sqlite/client';

export type Client = PrismaClient;
export type Transaction = Prisma.TransactionClient;

/** An open, migrated database. Reads have a connection of their own, so they never see what is not committed. */
export interface Database {
  reader: Client;
  writer: Client;
  close(): Promise<void>;
}
