-- An object holds no text. Its names and facts do, and each of those goes with its own evidence.
CREATE TABLE objects (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    visibility TEXT NOT NULL CHECK (visibility IN ('user_private', 'derived', 'workspace')),
    merged_into INTEGER REFERENCES objects (seq) ON DELETE SET NULL
) STRICT;
CREATE INDEX objects_by_survivor ON objects (merged_into) WHERE merged_into IS NOT NULL;

-- head is the first word, by which a task can name it. A kept alias came from the owner, and needs no instance.
CREATE TABLE aliases (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    object_seq INTEGER NOT NULL REFERENCES objects (seq) ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('address', 'domain', 'record', 'name')),
    value TEXT NOT NULL,
    folded TEXT NOT NULL,
    head TEXT NOT NULL,
    first_seen_at REAL NOT NULL,
    kept INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX aliases_by_value ON aliases (kind, folded, object_seq);
CREATE INDEX aliases_by_object ON aliases (object_seq);
CREATE INDEX aliases_by_head ON aliases (head);

CREATE TABLE alias_evidence (
    instance_seq INTEGER NOT NULL REFERENCES instances (seq) ON DELETE CASCADE,
    alias_seq INTEGER NOT NULL REFERENCES aliases (seq) ON DELETE CASCADE,
    PRIMARY KEY (instance_seq, alias_seq)
) STRICT, WITHOUT ROWID;
CREATE INDEX alias_evidence_by_alias ON alias_evidence (alias_seq);

CREATE TRIGGER aliases_go_with_their_evidence AFTER DELETE ON alias_evidence
WHEN NOT EXISTS (SELECT 1 FROM alias_evidence WHERE alias_seq = OLD.alias_seq)
BEGIN DELETE FROM aliases WHERE seq = OLD.alias_seq AND NOT kept; END;
CREATE TRIGGER objects_go_with_their_aliases AFTER DELETE ON aliases
WHEN NOT EXISTS (SELECT 1 FROM aliases WHERE object_seq = OLD.object_seq)
BEGIN DELETE FROM objects WHERE seq = OLD.object_seq; END;

-- A property, or with target_seq a relation. The next fact that contradicts it ends it, which is worked out on read.
-- It rests on an instance, an address, lines of a source, or else the owner's word.
CREATE TABLE facts (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    object_seq INTEGER NOT NULL REFERENCES objects (seq) ON DELETE CASCADE,
    attribute TEXT NOT NULL,
    value TEXT NOT NULL,
    target_seq INTEGER REFERENCES objects (seq) ON DELETE CASCADE,
    valid_from REAL NOT NULL,
    valid_until REAL,
    instance_id TEXT REFERENCES instances (id) ON DELETE CASCADE,
    alias_seq INTEGER REFERENCES aliases (seq) ON DELETE CASCADE,
    source_id TEXT REFERENCES sources (id) ON DELETE CASCADE,
    first_line INTEGER,
    last_line INTEGER,
    confirmed INTEGER NOT NULL
) STRICT;
CREATE INDEX facts_by_object ON facts (object_seq, attribute, valid_from);
CREATE INDEX facts_by_target ON facts (target_seq) WHERE target_seq IS NOT NULL;
CREATE INDEX facts_by_instance ON facts (instance_id) WHERE instance_id IS NOT NULL;
CREATE INDEX facts_by_alias ON facts (alias_seq) WHERE alias_seq IS NOT NULL;
CREATE INDEX facts_by_source ON facts (source_id) WHERE source_id IS NOT NULL;
