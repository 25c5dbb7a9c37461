-- AlterTable
ALTER TABLE "Suite" ADD COLUMN "idempotencyKey" TEXT;
ALTER TABLE "Suite" ADD COLUMN "requestDigest" TEXT;

-- AlterTable
ALTER TABLE "SuiteTask" ADD COLUMN "place" INTEGER NOT NULL DEFAULT 0;
UPDATE "SuiteTask" SET "place" = "position";

-- AlterTable
ALTER TABLE "SuiteCase" ADD COLUMN "notVerified" INTEGER NOT NULL DEFAULT 0;
INSERT INTO "SuiteCase" ("suiteId", "position", "verified", "notVerified")
SELECT "suiteId", "suiteCase", 0, count(*) FROM "Task"
WHERE "suiteId" IN (SELECT "id" FROM "Suite") AND "status" IN ('verification_failed', 'execution_failed', 'unverified')
GROUP BY "suiteId", "suiteCase"
ON CONFLICT ("suiteId", "position") DO UPDATE SET "notVerified" = excluded."notVerified";

-- CreateIndex
CREATE UNIQUE INDEX "Suite_idempotencyKey_key" ON "Suite"("idempotencyKey");

-- CreateIndex
CREATE INDEX "SuiteTask_suiteId_place_idx" ON "SuiteTask"("suiteId", "place");
