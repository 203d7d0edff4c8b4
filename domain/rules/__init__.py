"""Finding a rule system, and using it: plans, templates, house rules and design files."""
