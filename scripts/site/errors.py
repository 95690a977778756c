class SiteError(Exception):
    """The site cannot be built. The message says why."""
