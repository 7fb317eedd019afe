name: nnlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13  # Binder reads no range here
  - numpy>=2.0
  - matplotlib-base>=3.10.7
  - jupyterlab>=4.2
  - ipywidgets>=8.1.3
  - sympy>=1.13
  - pandas>=2.2.2
  - pip
  - pip:
      - .  # nnlib itself, and the small libraries in pyproject.toml
