name: venables
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - filelock>=3.15
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - lazy-loader>=0.4
  - markdown-it-py>=3.0
  - markupsafe>=2.1
  - matplotlib-base>=3.9
  - numba>=0.60
  - numpy>=1.26
  - pandas>=2.2
  - pillow>=10.3
  - platformdirs>=4
  - psutil>=5.9
  - pyarrow>=15
  - scipy>=1.13
  - statsmodels>=0.14.2
  - tqdm>=4.66
  - nbval
  - pytest
  - pip
  - pip:
      - --editable .
