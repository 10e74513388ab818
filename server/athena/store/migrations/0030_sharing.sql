-- A twin is a source that holds the scrubbed text of an instance, and goes with it.
CREATE TABLE twins (
    instance_id TEXT PRIMARY KEY REFERENCES instances (id) ON DELETE CASCADE,
    source_id TEXT NOT NULL UNIQUE REFERENCES sources (id) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TRIGGER twins_take_their_source AFTER DELETE ON twins
BEGIN DELETE FROM sources WHERE id = OLD.source_id; END;

-- The keys that the owner has accepted. serial is that of the last pack imported, so that an older one is refused.
CREATE TABLE team_members (
    fingerprint TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    accepted_at REAL NOT NULL,
    serial INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE team_rules (
    fingerprint TEXT NOT NULL REFERENCES team_members (fingerprint) ON DELETE CASCADE,
    rule_id TEXT NOT NULL REFERENCES rules (id) ON DELETE CASCADE,
    PRIMARY KEY (fingerprint, rule_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX team_rules_by_rule ON team_rules (rule_id);
