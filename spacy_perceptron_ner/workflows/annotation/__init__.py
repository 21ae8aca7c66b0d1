"""The annotation loop: what to label next, which labels are wrong, and how good the model is."""
