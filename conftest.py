"""Settings for every test, and for the kernels that nbval starts."""

import os

os.environ["TQDM_DISABLE"] = "1"  # whether a progress bar appears depends on the machine's load
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # tests run in parallel already
