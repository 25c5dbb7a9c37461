-- AlterTable
ALTER TABLE "Share" ADD COLUMN "label" TEXT;
