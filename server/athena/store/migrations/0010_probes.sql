-- What the budget is reckoned from. It holds no text and outlives Forget, so that erasing mail does not reset it.
CREATE TABLE probe_log (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    action TEXT NOT NULL CHECK (action IN ('shown', 'answered', 'not_now', 'wrong', 'never', 'ignored', 'reset')),
    probe_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    site TEXT NOT NULL
) STRICT;
CREATE INDEX probe_log_by_time ON probe_log (at);
CREATE INDEX probe_log_by_probe ON probe_log (probe_id);
CREATE TRIGGER probe_log_never_changes BEFORE UPDATE ON probe_log
BEGIN SELECT RAISE(ABORT, 'the probe log never changes'); END;
CREATE TRIGGER probe_log_never_replaced BEFORE INSERT ON probe_log
WHEN EXISTS (SELECT 1 FROM probe_log WHERE seq = NEW.seq)
BEGIN SELECT RAISE(ABORT, 'the probe log is never replaced'); END;

-- Questions. habit is a hash of the check that one is about.
CREATE TABLE probes (
    id TEXT PRIMARY KEY,
    instance_id TEXT NOT NULL REFERENCES instances (id) ON DELETE CASCADE,
    habit TEXT NOT NULL,
    site TEXT NOT NULL,
    at REAL NOT NULL,
    worth REAL NOT NULL,
    occasion TEXT NOT NULL CHECK (occasion IN ('held', 'correction', 'follow_up', 'request')),
    stage TEXT NOT NULL CHECK (stage IN ('waiting', 'seen', 'closed')),
    question TEXT NOT NULL
) STRICT;
CREATE INDEX probes_by_instance ON probes (instance_id);
CREATE INDEX probes_by_habit ON probes (habit, stage);
CREATE INDEX probes_by_time ON probes (at, worth, habit);
CREATE INDEX probes_waiting ON probes (worth) WHERE stage = 'waiting';

-- Corrections that came when no question could be asked. Their questions are chosen later, for the review inbox.
CREATE TABLE probe_backlog (
    instance_seq INTEGER PRIMARY KEY REFERENCES instances (seq) ON DELETE CASCADE,
    served TEXT NOT NULL,
    applied TEXT NOT NULL
) STRICT;

-- The latest row of a probe is the one in force. effects lists what an undo must take back.
CREATE TABLE probe_responses (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    probe_id TEXT NOT NULL REFERENCES probes (id) ON DELETE CASCADE,
    at REAL NOT NULL,
    action TEXT NOT NULL CHECK (action IN ('answered', 'not_now', 'wrong', 'never', 'ignored', 'undone')),
    choice TEXT,
    text TEXT,
    learned TEXT NOT NULL,
    effects TEXT NOT NULL
) STRICT;
CREATE INDEX probe_responses_by_probe ON probe_responses (probe_id);
CREATE TRIGGER probe_responses_never_change BEFORE UPDATE ON probe_responses
BEGIN SELECT RAISE(ABORT, 'probe_responses never change'); END;
CREATE TRIGGER probe_responses_never_replaced BEFORE INSERT ON probe_responses
WHEN EXISTS (SELECT 1 FROM probe_responses WHERE seq = NEW.seq)
BEGIN SELECT RAISE(ABORT, 'probe_responses are never replaced'); END;
