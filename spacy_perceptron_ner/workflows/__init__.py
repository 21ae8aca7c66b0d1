"""Whole jobs as plain functions, shared by the command line and project.yml."""
