-- Derived, and only with the semantic extra. Each row belongs to one record.
CREATE TABLE vectors (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    instance_seq INTEGER REFERENCES instances (seq) ON DELETE CASCADE,
    passage_seq INTEGER REFERENCES passages (seq) ON DELETE CASCADE,
    fact_seq INTEGER REFERENCES facts (seq) ON DELETE CASCADE,
    rule_id TEXT REFERENCES rules (id) ON DELETE CASCADE,
    vector BLOB NOT NULL
) STRICT;
CREATE UNIQUE INDEX vectors_by_instance ON vectors (instance_seq) WHERE instance_seq IS NOT NULL;
CREATE UNIQUE INDEX vectors_by_passage ON vectors (passage_seq) WHERE passage_seq IS NOT NULL;
CREATE UNIQUE INDEX vectors_by_fact ON vectors (fact_seq) WHERE fact_seq IS NOT NULL;
CREATE UNIQUE INDEX vectors_by_rule ON vectors (rule_id) WHERE rule_id IS NOT NULL;

-- A language model's replies that failed twice, kept for the owner to inspect.
CREATE TABLE model_replies (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    purpose TEXT NOT NULL,
    cause TEXT NOT NULL,
    reply TEXT NOT NULL
) STRICT;

-- The instances that a model was asked about, so that none is sent twice.
CREATE TABLE model_requests (
    instance_id TEXT NOT NULL REFERENCES instances (id) ON DELETE CASCADE,
    purpose TEXT NOT NULL,
    reply_seq INTEGER,
    PRIMARY KEY (instance_id, purpose)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER model_replies_go_with_any_instance_that_they_saw AFTER DELETE ON model_requests
BEGIN DELETE FROM model_replies WHERE seq = OLD.reply_seq; END;
