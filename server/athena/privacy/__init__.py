"""Who may see a record, and what must not be kept or shared."""
