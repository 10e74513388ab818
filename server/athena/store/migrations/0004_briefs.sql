CREATE TABLE briefs (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    compiled_at REAL NOT NULL,
    audience TEXT NOT NULL,
    domain TEXT NOT NULL,
    rule_ids TEXT NOT NULL,
    visibility TEXT NOT NULL CHECK (visibility IN ('user_private_raw', 'user_private', 'derived', 'workspace'))
) STRICT;
CREATE TRIGGER briefs_never_change BEFORE UPDATE ON briefs
BEGIN SELECT RAISE(ABORT, 'briefs never change'); END;
CREATE TRIGGER briefs_never_replaced BEFORE INSERT ON briefs
WHEN EXISTS (SELECT 1 FROM briefs WHERE seq = NEW.seq OR id = NEW.id)
BEGIN SELECT RAISE(ABORT, 'briefs are never replaced'); END;

-- Lets `check` omit the situation. It holds addresses and belongs to no instance, so it expires.
CREATE TABLE brief_situations (
    brief_seq INTEGER PRIMARY KEY REFERENCES briefs (seq) ON DELETE CASCADE,
    expires_at REAL NOT NULL,
    situation TEXT NOT NULL
) STRICT;

CREATE TABLE outcomes (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    brief_id TEXT NOT NULL REFERENCES briefs (id) ON DELETE CASCADE,
    result TEXT NOT NULL CHECK (result IN ('uncorrected', 'corrected', 'abandoned', 'unknown')),
    instance_id TEXT REFERENCES instances (id) ON DELETE CASCADE,
    recorded_at REAL NOT NULL,
    audience TEXT NOT NULL,
    visibility TEXT NOT NULL CHECK (visibility IN ('user_private_raw', 'user_private', 'derived', 'workspace'))
) STRICT;
CREATE INDEX outcomes_by_brief ON outcomes (brief_id);
CREATE INDEX outcomes_by_instance ON outcomes (instance_id) WHERE instance_id IS NOT NULL;
CREATE TRIGGER outcomes_never_change BEFORE UPDATE ON outcomes
BEGIN SELECT RAISE(ABORT, 'outcomes never change'); END;
CREATE TRIGGER outcomes_never_replaced BEFORE INSERT ON outcomes
WHEN EXISTS (SELECT 1 FROM outcomes WHERE seq = NEW.seq OR id = NEW.id)
BEGIN SELECT RAISE(ABORT, 'outcomes are never replaced'); END;
