-- Rules share a key when one rewords another. visibility is the zone at birth; decisions move it.
CREATE TABLE rules (
    id TEXT PRIMARY KEY,
    key TEXT NOT NULL,
    domain TEXT NOT NULL,
    sentence TEXT NOT NULL,
    check_json TEXT,
    conditions_json TEXT NOT NULL CHECK (json_array_length(conditions_json) <= 2),
    origin TEXT NOT NULL,
    quotes_mail INTEGER NOT NULL,
    created_at REAL NOT NULL,
    visibility TEXT NOT NULL CHECK (visibility IN ('user_private_raw', 'user_private', 'derived', 'workspace'))
) STRICT;
CREATE TRIGGER rules_never_change BEFORE UPDATE ON rules
BEGIN SELECT RAISE(ABORT, 'rules never change'); END;
CREATE TRIGGER rules_never_replaced BEFORE INSERT ON rules
WHEN EXISTS (SELECT 1 FROM rules WHERE id = NEW.id)
BEGIN SELECT RAISE(ABORT, 'rules are never replaced'); END;

-- 'origin' rows are canonical: what a proposed rule was made from. The others are derived.
CREATE TABLE rule_evidence (
    rule_id TEXT NOT NULL REFERENCES rules (id) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    role TEXT NOT NULL CHECK (role IN ('origin', 'support', 'counter')),
    instance_id TEXT NOT NULL REFERENCES instances (id) ON DELETE CASCADE,
    PRIMARY KEY (rule_id, role, instance_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX rule_evidence_by_instance ON rule_evidence (instance_id);
CREATE TRIGGER rules_need_evidence BEFORE INSERT ON rules
WHEN NOT EXISTS (SELECT 1 FROM rule_evidence WHERE rule_id = NEW.id AND role != 'counter')
BEGIN SELECT RAISE(ABORT, 'a rule cannot lack evidence'); END;
CREATE TRIGGER rules_go_with_their_evidence AFTER DELETE ON rule_evidence
WHEN NOT EXISTS (SELECT 1 FROM rule_evidence WHERE rule_id = OLD.rule_id AND role != 'counter')
BEGIN DELETE FROM rules WHERE id = OLD.rule_id; END;

-- instance_id is set when the decision's words belong to an instance, as a probe's answer does.
CREATE TABLE rule_decisions (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    rule_id TEXT NOT NULL REFERENCES rules (id) ON DELETE CASCADE,
    instance_id TEXT REFERENCES instances (id) ON DELETE CASCADE,
    at REAL NOT NULL,
    action TEXT NOT NULL,
    words TEXT,
    detail TEXT NOT NULL
) STRICT;
CREATE INDEX rule_decisions_by_rule ON rule_decisions (rule_id);
CREATE INDEX rule_decisions_by_instance ON rule_decisions (instance_id) WHERE instance_id IS NOT NULL;
CREATE TRIGGER rule_decisions_never_change BEFORE UPDATE ON rule_decisions
BEGIN SELECT RAISE(ABORT, 'rule_decisions never change'); END;
CREATE TRIGGER rule_decisions_never_replaced BEFORE INSERT ON rule_decisions
WHEN EXISTS (SELECT 1 FROM rule_decisions WHERE seq = NEW.seq)
BEGIN SELECT RAISE(ABORT, 'rule_decisions are never replaced'); END;

-- Derived: the learner's verdict and counts.
CREATE TABLE rule_figures (rule_id TEXT PRIMARY KEY REFERENCES rules (id) ON DELETE CASCADE, figures TEXT NOT NULL) STRICT;

-- Everything that the learner is told, in order. Replaying it gives the same rules.
CREATE TABLE learning_steps (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    action TEXT NOT NULL CHECK (action IN ('observe', 'retract', 'track')),
    instance_id TEXT REFERENCES instances (id) ON DELETE CASCADE,
    rule_id TEXT REFERENCES rules (id) ON DELETE CASCADE,
    detail TEXT NOT NULL
) STRICT;
CREATE INDEX learning_steps_by_instance ON learning_steps (instance_id);
CREATE INDEX learning_steps_by_rule ON learning_steps (rule_id) WHERE rule_id IS NOT NULL;
CREATE TRIGGER learning_steps_never_change BEFORE UPDATE ON learning_steps
BEGIN SELECT RAISE(ABORT, 'learning_steps never change'); END;
CREATE TRIGGER learning_steps_never_replaced BEFORE INSERT ON learning_steps
WHEN EXISTS (SELECT 1 FROM learning_steps WHERE seq = NEW.seq)
BEGIN SELECT RAISE(ABORT, 'learning_steps are never replaced'); END;

-- Derived: the learner's state after step seq.
CREATE TABLE learner_snapshots (seq INTEGER NOT NULL, version TEXT NOT NULL, state BLOB NOT NULL) STRICT;
