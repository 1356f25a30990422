name: oga-widgets
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15  # Binder reads the version only in this form
  - pip
  - pip:  # pyproject.toml lists the libraries
      - -e .
