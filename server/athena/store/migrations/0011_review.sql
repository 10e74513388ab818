INSERT INTO meta VALUES ('review_key', randomblob(32));

-- item_id and fingerprint are keyed hashes. A decision goes with the rule or instance that it is about.
CREATE TABLE review_decisions (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    item_id TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    decision TEXT NOT NULL CHECK (decision IN ('approve', 'reject', 'dismiss', 'snooze', 'reopen')),
    reason TEXT NOT NULL,
    why TEXT,
    until REAL,
    automatic INTEGER NOT NULL,
    at REAL NOT NULL,
    rule_id TEXT REFERENCES rules (id) ON DELETE CASCADE,
    instance_id TEXT REFERENCES instances (id) ON DELETE CASCADE,
    effects TEXT NOT NULL
) STRICT;
CREATE INDEX review_decisions_by_item ON review_decisions (item_id);
CREATE INDEX review_decisions_by_rule ON review_decisions (rule_id) WHERE rule_id IS NOT NULL;
CREATE INDEX review_decisions_by_instance ON review_decisions (instance_id) WHERE instance_id IS NOT NULL;
-- Forget may blank the owner's words. Nothing else changes.
CREATE TRIGGER review_decisions_never_change
BEFORE UPDATE OF seq, item_id, fingerprint, decision, reason, until, automatic, at, rule_id, instance_id, effects
ON review_decisions
BEGIN SELECT RAISE(ABORT, 'review_decisions never change'); END;
CREATE TRIGGER review_decisions_keep_their_words BEFORE UPDATE OF why ON review_decisions WHEN NEW.why IS NOT NULL
BEGIN SELECT RAISE(ABORT, 'review_decisions never change'); END;
CREATE TRIGGER review_decisions_never_replaced BEFORE INSERT ON review_decisions
WHEN EXISTS (SELECT 1 FROM review_decisions WHERE seq = NEW.seq)
BEGIN SELECT RAISE(ABORT, 'review_decisions are never replaced'); END;

-- A family without a row is normal.
CREATE TABLE review_families (
    family TEXT PRIMARY KEY,
    mode TEXT NOT NULL CHECK (mode IN ('quiet', 'off')),
    reason TEXT NOT NULL,
    why TEXT
) STRICT, WITHOUT ROWID;

-- fingerprint is the one that was last on the screen.
CREATE TABLE review_sightings (
    item_id TEXT PRIMARY KEY,
    first_shown_at REAL NOT NULL,
    last_shown_at REAL NOT NULL,
    fingerprint TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- The items that were open at the last notice.
CREATE TABLE review_noticed (item_id TEXT PRIMARY KEY, fingerprint TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE INDEX instances_from_agents ON instances (seq) WHERE audience = 'agent';
