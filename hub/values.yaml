# Beyond Accuracy on Kubernetes, for the Zero to JupyterHub chart. See docs/hosting.md.
hub:
  config:
    JupyterHub:
      # Lets nobody in. The chart's own default accepts any name with any password.
      authenticator_class: "null"

singleuser:
  cmd: [sh, -c, 'lessons copy ~/my-lessons; exec jupyterhub-singleuser "$@"', sh]
  defaultUrl: /lab/tree/my-lessons/00_start_here.ipynb
  memory:
    # Lessons 00 to 06, all left open, and a quarter to spare.
    guarantee: 720M
    limit: 2G
  storage:
    capacity: 1Gi
