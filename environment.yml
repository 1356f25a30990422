name: oga-widgets
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11  # Binder reads the version only in this form
  - anywidget>=0.9.13
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - lark>=1.2
  - latex2mathml>=3.77
  - matplotlib-base>=3.10
  - numpy>=2.2
  - openpyxl>=3.1
  - pillow>=10.4
  - scipy>=1.13
  - tqdm>=4.66
  - voila>=0.5.11,<0.6
  - pip
  - pip:
      - chardet>=7
      - -e .
