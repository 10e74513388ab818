-- Derived: how much of each draft the person edited. template is a hash, shared by drafts that arrived alike.
CREATE TABLE draft_measures (
    instance_seq INTEGER PRIMARY KEY REFERENCES instances (seq) ON DELETE CASCADE,
    week INTEGER NOT NULL,
    briefed INTEGER NOT NULL,
    corrected INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    words_edited INTEGER NOT NULL,
    template BLOB
) STRICT;

-- Derived: the sums of draft_measures, so that the overview never reads a row per draft.
CREATE TABLE week_totals (
    week INTEGER PRIMARY KEY,
    drafts INTEGER NOT NULL,
    words_edited INTEGER NOT NULL,
    briefs INTEGER NOT NULL,
    corrected_briefs INTEGER NOT NULL
) STRICT;
CREATE TRIGGER draft_measures_count_in AFTER INSERT ON draft_measures
BEGIN
    INSERT INTO week_totals VALUES (NEW.week, 1, NEW.words_edited, NEW.briefed, NEW.briefed AND NEW.corrected)
    ON CONFLICT (week) DO UPDATE SET
        drafts = drafts + 1,
        words_edited = words_edited + excluded.words_edited,
        briefs = briefs + excluded.briefs,
        corrected_briefs = corrected_briefs + excluded.corrected_briefs;
END;
CREATE TRIGGER draft_measures_count_out AFTER DELETE ON draft_measures
BEGIN
    UPDATE week_totals SET
        drafts = drafts - 1,
        words_edited = words_edited - OLD.words_edited,
        briefs = briefs - OLD.briefed,
        corrected_briefs = corrected_briefs - (OLD.briefed AND OLD.corrected)
    WHERE week = OLD.week;
    DELETE FROM week_totals WHERE week = OLD.week AND drafts = 0;
END;
