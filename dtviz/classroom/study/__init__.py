"""Studying alone: what the student's record is used for, and the mock exam."""
