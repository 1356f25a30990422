"""The lines that put the course on a JupyterHub. Install oga-widgets where the users' servers run."""

c = get_config()  # noqa: F821

c.Spawner.default_url = "/course/"
c.Spawner.args = [
    "--ServerApp.jpserver_extensions=oga_widgets.server.hub=True",  # the course, and a login for Voila's files
    "--MappingKernelManager.cull_idle_timeout=3600",  # of kernels that no page or notebook is connected to
]
c.Spawner.environment = {"OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
