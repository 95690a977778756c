"""Controls and state in, HTML out. One card serves both Jupyter and the site."""
