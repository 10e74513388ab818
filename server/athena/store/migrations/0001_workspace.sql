-- Times are seconds since the epoch, in every table.
CREATE TABLE meta (name TEXT PRIMARY KEY, value ANY NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO meta VALUES ('event_hash_key', randomblob(32));

CREATE TABLE seal_keys (id TEXT PRIMARY KEY, private_key BLOB NOT NULL, created_at REAL NOT NULL) STRICT;

CREATE TABLE audit_entries (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    actor TEXT NOT NULL,
    action TEXT NOT NULL,
    ref TEXT,
    detail TEXT NOT NULL
) STRICT;
CREATE INDEX audit_entries_by_ref ON audit_entries (ref) WHERE ref IS NOT NULL;
CREATE TRIGGER audit_entries_never_change BEFORE UPDATE ON audit_entries
BEGIN SELECT RAISE(ABORT, 'audit_entries never change'); END;
CREATE TRIGGER audit_entries_never_replaced BEFORE INSERT ON audit_entries
WHEN EXISTS (SELECT 1 FROM audit_entries WHERE seq = NEW.seq)
BEGIN SELECT RAISE(ABORT, 'audit_entries are never replaced'); END;
