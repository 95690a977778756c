"""Beyond Accuracy on one server. As it stands nobody can log in: see docs/hosting.md."""

c = get_config()  # noqa: F821 (JupyterHub provides it)

# Lets nobody in until you name your own login service.
c.JupyterHub.authenticator_class = "null"

# Put a web server with HTTPS in front of this address.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# The copy is made by the learner's own account, so the files are theirs.
c.Spawner.cmd = ["sh", "-c", 'lessons copy ~/my-lessons; exec jupyterhub-singleuser "$@"', "sh"]
c.Spawner.default_url = "/lab/tree/my-lessons/00_start_here.ipynb"

# A class that logs in together starts slowly.
c.Spawner.http_timeout = 180
