-- Instances that are durable, but not yet in the search index and the other derived tables.
CREATE TABLE underived (instance_id TEXT PRIMARY KEY REFERENCES instances (id) ON DELETE CASCADE) STRICT, WITHOUT ROWID;
