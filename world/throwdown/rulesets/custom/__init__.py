"""A ruleset that its owner writes as data, in ruleset.toml. docs/rulesets.md describes the files."""
