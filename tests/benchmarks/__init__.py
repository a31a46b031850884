import os

# As in both commands: idle BLAS threads spin, and would count as CPU time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
