-- Prisma's schema cannot describe what is here. A migration that rebuilds "Task" must make the triggers again.

-- FTS5 knows a row by an integer, and gives matches in its order. A task's is the millisecond in its id, which JSON5
-- reads as a hexadecimal number, and then 20 bits that count the tasks of that millisecond.
CREATE TABLE "TaskNumber" (
    "number" INTEGER PRIMARY KEY,
    "taskId" TEXT NOT NULL UNIQUE
);

-- The text is already cut into words, and this tokenizer parts it only at the spaces.
CREATE VIRTUAL TABLE "TaskSearch" USING fts5("words", content = '', contentless_delete = 1, tokenize = 'ascii');

INSERT INTO "TaskNumber"
SELECT "first" + row_number() OVER (PARTITION BY "first") - 1, "id" FROM (
    SELECT "id", coalesce((SELECT hex ->> '$' FROM (SELECT '0x' || substr("id", 1, 8) || substr("id", 10, 4) AS hex) WHERE json_valid(hex, 2)), 0) << 20 AS "first"
    FROM "Task");

INSERT INTO "TaskSearch" ("rowid", "words")
SELECT "number", "searchText" FROM "TaskNumber" JOIN "Task" ON "id" = "taskId" ORDER BY "number";

CREATE TRIGGER "Task_search_insert" AFTER INSERT ON "Task" BEGIN
    INSERT INTO "TaskNumber"
    SELECT coalesce((SELECT max("number") + 1 FROM "TaskNumber" WHERE "number" BETWEEN "first" AND "first" + 1048575), "first"), new."id"
    FROM (SELECT coalesce((SELECT hex ->> '$' FROM (SELECT '0x' || substr(new."id", 1, 8) || substr(new."id", 10, 4) AS hex) WHERE json_valid(hex, 2)), 0) << 20 AS "first");
    INSERT INTO "TaskSearch" ("rowid", "words") VALUES (last_insert_rowid(), new."searchText");
END;

CREATE TRIGGER "Task_search_update" AFTER UPDATE OF "searchText" ON "Task" WHEN new."searchText" <> old."searchText" BEGIN
    INSERT OR REPLACE INTO "TaskSearch" ("rowid", "words")
    VALUES ((SELECT "number" FROM "TaskNumber" WHERE "taskId" = new."id"), new."searchText");
END;

CREATE TRIGGER "Task_search_delete" AFTER DELETE ON "Task" BEGIN
    DELETE FROM "TaskSearch" WHERE "rowid" = (SELECT "number" FROM "TaskNumber" WHERE "taskId" = old."id");
    DELETE FROM "TaskNumber" WHERE "taskId" = old."id";
END;
