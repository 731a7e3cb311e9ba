# conda env create -f environment.yml
# conda activate least-squares
# lsq start
name: least-squares
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  # pip installs what pyproject.toml lists: JupyterLab, NumPy, SciPy, SymPy, pandas, Matplotlib,
  # ipywidgets and anywidget among them. conda-forge cannot yet solve Python 3.15 with pandas.
  - pip:
      - --editable .
