-- Drafts that an agent is about to place. They hold hashes, never text, and expire.
-- matched_key is set once the person has dealt with the draft: only a resend of the same one may match again.
CREATE TABLE agent_drafts (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    brief_id TEXT NOT NULL REFERENCES briefs (id) ON DELETE CASCADE,
    expires_at REAL NOT NULL,
    matched_key TEXT,
    word_pairs BLOB NOT NULL,
    field_values TEXT NOT NULL,
    targets TEXT NOT NULL
) STRICT;
CREATE INDEX agent_drafts_by_brief ON agent_drafts (brief_id);

-- A rule that moves a date cannot tell that it has done so. These are hashes of what a brief's fixes lead to.
CREATE TABLE brief_results (
    brief_id TEXT NOT NULL REFERENCES briefs (id) ON DELETE CASCADE,
    digest TEXT NOT NULL,
    PRIMARY KEY (brief_id, digest)
) STRICT, WITHOUT ROWID;
