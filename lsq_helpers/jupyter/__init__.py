"""The JupyterLab server, the working copies of the lessons, and the save hook."""
