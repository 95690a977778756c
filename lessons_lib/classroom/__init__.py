"""The quizzes before and after the core, and the summary of a class's progress files."""
