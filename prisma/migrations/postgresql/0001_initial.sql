-- CreateTable
CREATE TABLE "Task" (
    "id" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "reason" TEXT,
    "model" TEXT NOT NULL,
    "priority" INTEGER NOT NULL,
    "suiteId" TEXT,
    "suiteCase" INTEGER,
    "replyTo" TEXT,
    "rerunOf" TEXT,
    "idempotencyKey" TEXT,
    "requestDigest" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "finishedAt" TIMESTAMP(3),
    "seal" TEXT,
    "heading" TEXT NOT NULL,
    "searchText" TEXT NOT NULL,

    CONSTRAINT "Task_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Event" (
    "taskId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "data" TEXT NOT NULL,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("taskId","seq")
);

-- CreateTable
CREATE TABLE "Evidence" (
    "taskId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "outcome" TEXT NOT NULL,

    CONSTRAINT "Evidence_pkey" PRIMARY KEY ("taskId","seq")
);

-- CreateTable
CREATE TABLE "Share" (
    "id" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "expiresAt" TIMESTAMP(3),

    CONSTRAINT "Share_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Suite" (
    "id" TEXT NOT NULL,
    "shape" TEXT NOT NULL,
    "ledger" TEXT NOT NULL,
    "unreleased" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "Suite_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SuiteTask" (
    "suiteId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "hasCriteria" BOOLEAN NOT NULL,
    "spec" TEXT NOT NULL,

    CONSTRAINT "SuiteTask_pkey" PRIMARY KEY ("suiteId","position")
);

-- CreateTable
CREATE TABLE "SuiteCase" (
    "suiteId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "verified" INTEGER NOT NULL,

    CONSTRAINT "SuiteCase_pkey" PRIMARY KEY ("suiteId","position")
);

-- CreateTable
CREATE TABLE "Worker" (
    "id" TEXT NOT NULL,
    "seenAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Worker_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Task_idempotencyKey_key" ON "Task"("idempotencyKey");

-- CreateIndex
CREATE INDEX "Task_status_id_idx" ON "Task"("status", "id");

-- CreateIndex
CREATE INDEX "Task_status_priority_id_idx" ON "Task"("status", "priority", "id");

-- CreateIndex
CREATE INDEX "Task_suiteId_suiteCase_id_idx" ON "Task"("suiteId", "suiteCase", "id");

-- CreateIndex
CREATE INDEX "Task_model_id_idx" ON "Task"("model", "id");

-- CreateIndex
CREATE INDEX "Task_model_status_id_idx" ON "Task"("model", "status", "id");

-- CreateIndex
CREATE INDEX "Task_replyTo_id_idx" ON "Task"("replyTo", "id");

-- CreateIndex
CREATE INDEX "Task_finishedAt_idx" ON "Task"("finishedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Share_tokenHash_key" ON "Share"("tokenHash");

-- CreateIndex
CREATE INDEX "Share_taskId_idx" ON "Share"("taskId");

-- CreateIndex
CREATE INDEX "Suite_unreleased_idx" ON "Suite"("unreleased");

-- AddForeignKey
ALTER TABLE "Event" ADD CONSTRAINT "Event_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Evidence" ADD CONSTRAINT "Evidence_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Share" ADD CONSTRAINT "Share_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SuiteTask" ADD CONSTRAINT "SuiteTask_suiteId_fkey" FOREIGN KEY ("suiteId") REFERENCES "Suite"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SuiteCase" ADD CONSTRAINT "SuiteCase_suiteId_fkey" FOREIGN KEY ("suiteId") REFERENCES "Suite"("id") ON DELETE CASCADE ON UPDATE CASCADE;
