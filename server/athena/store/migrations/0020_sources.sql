-- The sources that the owner added. A newer version of a file replaces the one before.
-- An example, such as a scrubbed twin, can be searched but is never quoted as a fact.
CREATE TABLE added_sources (
    source_id TEXT PRIMARY KEY REFERENCES sources (id) ON DELETE CASCADE,
    replaced INTEGER NOT NULL DEFAULT 0,
    is_example INTEGER NOT NULL DEFAULT 0,
    last_used_at REAL,
    file_path TEXT,
    file_hash TEXT
) STRICT, WITHOUT ROWID;
CREATE INDEX sources_by_origin ON sources (origin) WHERE instance_id IS NULL;

-- What briefs quote. Only a source that is in force has any.
CREATE TABLE passages (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    source_id TEXT NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    first_line INTEGER NOT NULL,
    last_line INTEGER NOT NULL,
    heading TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX passages_by_source ON passages (source_id);

-- Lines that give a model orders. Nobody but the owner reads them until they are released.
CREATE TABLE held_lines (
    source_id TEXT NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    first_line INTEGER NOT NULL,
    last_line INTEGER NOT NULL,
    PRIMARY KEY (source_id, first_line)
) STRICT, WITHOUT ROWID;
