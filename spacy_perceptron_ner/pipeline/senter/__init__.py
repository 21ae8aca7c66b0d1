"""The `rule_senter` component."""
