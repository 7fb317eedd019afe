"""The lessons as files: a student's copy of them, and a teacher's homework."""
