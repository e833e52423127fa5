executor: slurm
jobs: 100
default-resources:
  mem_mb: 4000
  runtime: 240
