-- CreateTable
CREATE TABLE "Task" (
    "id" TEXT NOT NULL PRIMARY KEY,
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
    "createdAt" DATETIME NOT NULL,
    "finishedAt" DATETIME,
    "seal" TEXT,
    "heading" TEXT NOT NULL,
    "searchText" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Event" (
    "taskId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "data" TEXT NOT NULL,

    PRIMARY KEY ("taskId", "seq"),
    CONSTRAINT "Event_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Evidence" (
    "taskId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "outcome" TEXT NOT NULL,

    PRIMARY KEY ("taskId", "seq"),
    CONSTRAINT "Evidence_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Share" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "taskId" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "expiresAt" DATETIME,
    CONSTRAINT "Share_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Suite" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "shape" TEXT NOT NULL,
    "ledger" TEXT NOT NULL,
    "unreleased" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL,
    "finishedAt" DATETIME
);

-- CreateTable
CREATE TABLE "SuiteTask" (
    "suiteId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "hasCriteria" BOOLEAN NOT NULL,
    "spec" TEXT NOT NULL,

    PRIMARY KEY ("suiteId", "position"),
    CONSTRAINT "SuiteTask_suiteId_fkey" FOREIGN KEY ("suiteId") REFERENCES "Suite" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SuiteCase" (
    "suiteId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "verified" INTEGER NOT NULL,

    PRIMARY KEY ("suiteId", "position"),
    CONSTRAINT "SuiteCase_suiteId_fkey" FOREIGN KEY ("suiteId") REFERENCES "Suite" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Worker" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "seenAt" DATETIME NOT NULL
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
