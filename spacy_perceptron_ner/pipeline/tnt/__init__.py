"""The `tnt_tagger` component."""
