"""From evidence to checked claims: the plan, the safe wording, drafts and the check."""
