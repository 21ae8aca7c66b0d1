"""Learning from a slower teacher: a spaCy pipeline, or a transformer from Hugging Face."""

from .student import distill, student_of, teacher_and_student

__all__ = ["distill", "student_of", "teacher_and_student"]
