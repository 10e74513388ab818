-- Derived. Each row holds the hashes of one record's words, under that record's seq.
-- Hashes, because even with secure-delete FTS5 keeps the start of an erased word that divided two of its pages.

CREATE VIRTUAL TABLE instance_words USING fts5 (tokens, tokenize = ascii, detail = none, columnsize = 0);
INSERT INTO instance_words (instance_words, rank) VALUES ('secure-delete', 1);
CREATE TRIGGER instances_leave_the_index AFTER DELETE ON instances
BEGIN DELETE FROM instance_words WHERE rowid = OLD.seq; END;

CREATE VIRTUAL TABLE passage_words USING fts5 (tokens, tokenize = ascii, detail = none, columnsize = 0);
INSERT INTO passage_words (passage_words, rank) VALUES ('secure-delete', 1);
CREATE TRIGGER passages_leave_the_index AFTER DELETE ON passages
BEGIN DELETE FROM passage_words WHERE rowid = OLD.seq; END;

CREATE VIRTUAL TABLE alias_words USING fts5 (tokens, tokenize = ascii, detail = none, columnsize = 0);
INSERT INTO alias_words (alias_words, rank) VALUES ('secure-delete', 1);
CREATE TRIGGER aliases_leave_the_index AFTER DELETE ON aliases
BEGIN DELETE FROM alias_words WHERE rowid = OLD.seq; END;

CREATE VIRTUAL TABLE fact_words USING fts5 (tokens, tokenize = ascii, detail = none, columnsize = 0);
INSERT INTO fact_words (fact_words, rank) VALUES ('secure-delete', 1);
CREATE TRIGGER facts_leave_the_index AFTER DELETE ON facts
BEGIN DELETE FROM fact_words WHERE rowid = OLD.seq; END;
