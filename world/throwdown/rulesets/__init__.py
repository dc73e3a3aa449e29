"""The rulesets, as pure functions over frozen values. `throwdown.ruleset` has their contract."""
