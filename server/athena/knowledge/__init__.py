"""Facts and search: people, companies and sources, and finding any record by its words."""
