"""Give a learner their own copy of the lessons, and open it in JupyterLab."""
