CREATE TABLE instances (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    event_hash BLOB NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    domain TEXT NOT NULL,
    observed_at REAL NOT NULL,
    received_at REAL NOT NULL,
    audience TEXT NOT NULL CHECK (audience IN ('owner', 'page', 'agent')),
    draft_key TEXT,
    visibility TEXT NOT NULL CHECK (visibility = 'user_private_raw'),
    can_promote INTEGER NOT NULL CHECK (can_promote = 0),
    can_use_for_agents INTEGER NOT NULL CHECK (can_use_for_agents = 0),
    event TEXT NOT NULL,
    raw TEXT
) STRICT;
CREATE INDEX instances_by_time ON instances (observed_at);
CREATE INDEX instances_by_draft ON instances (draft_key) WHERE draft_key IS NOT NULL;
CREATE TRIGGER instances_never_change BEFORE UPDATE ON instances
BEGIN SELECT RAISE(ABORT, 'instances never change'); END;
CREATE TRIGGER instances_never_replaced BEFORE INSERT ON instances
WHEN EXISTS (SELECT 1 FROM instances WHERE seq = NEW.seq OR id = NEW.id OR event_hash = NEW.event_hash)
BEGIN SELECT RAISE(ABORT, 'instances are never replaced'); END;

-- All that erasure leaves: enough to turn a late retry away.
CREATE TABLE forgotten_events (event_hash BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE TRIGGER instances_stay_forgotten AFTER DELETE ON instances
BEGIN INSERT OR IGNORE INTO forgotten_events VALUES (OLD.event_hash); END;

-- instance_id is set on a source that holds an instance's text past 64 KB.
CREATE TABLE sources (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    instance_id TEXT REFERENCES instances (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    content_hash TEXT NOT NULL,
    origin TEXT NOT NULL,
    captured_at REAL NOT NULL,
    access_state TEXT NOT NULL CHECK (access_state IN ('private', 'workspace', 'restricted', 'revoked')),
    visibility TEXT NOT NULL CHECK (visibility IN ('user_private_raw', 'user_private', 'derived', 'workspace')),
    content TEXT NOT NULL,
    CHECK (instance_id IS NULL OR visibility = 'user_private_raw')
) STRICT;
CREATE INDEX sources_by_instance ON sources (instance_id) WHERE instance_id IS NOT NULL;
CREATE TRIGGER sources_never_change BEFORE UPDATE OF content, content_hash ON sources
BEGIN SELECT RAISE(ABORT, 'the text of a source never changes'); END;

-- Derived: what the person called an address, for greetings.
CREATE TABLE called_names (
    address TEXT NOT NULL,
    observed_at REAL NOT NULL,
    instance_id TEXT PRIMARY KEY REFERENCES instances (id) ON DELETE CASCADE,
    name TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX called_names_by_address ON called_names (address, observed_at);

-- Drafts as they arrived, kept while the person works on them.
CREATE TABLE baselines (draft_key TEXT PRIMARY KEY, expires_at REAL NOT NULL, baseline TEXT NOT NULL) STRICT;
