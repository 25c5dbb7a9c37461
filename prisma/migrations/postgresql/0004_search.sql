-- Prisma's schema cannot describe what is here.

-- The text is already cut into words. A tsvector holds at most 1 MiB, so a longer text gets a word that every search
-- asks for, and is then read as it stands. The cost keeps the planner from calling this on every row.
CREATE FUNCTION search_words(words TEXT) RETURNS tsvector LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE COST 10000 AS $$
BEGIN
    IF octet_length(words) > 1000000 THEN
        RETURN array_to_tsvector(ARRAY['-too-long']);
    END IF;
    RETURN array_to_tsvector(array_remove(string_to_array(words, ' '), ''));
END $$;

-- Every search reads the list of entries that are not sorted in yet, so it is kept short.
CREATE INDEX "Task_search_idx" ON "Task" USING gin (search_words("searchText")) WITH (gin_pending_list_limit = 256);
