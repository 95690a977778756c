"""Python that runs inside Pyodide. It may import nothing else from `scripts`."""
