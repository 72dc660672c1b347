"""Playing blocks on a Dask cluster. Nothing here is imported without `--cluster`.

On the coordinator: `dask_client`, `worker_checks` and `coordinator`.
On a worker: `worker_tasks`, `bot_cache` and `worker_slots`. Between the two: `bot_bundle`.
"""
