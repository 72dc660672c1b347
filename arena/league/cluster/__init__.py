"""Playing blocks on a Dask cluster. Nothing here is imported without `--cluster`.

On the coordinator: `connection`, `admission` and `coordinator`.
On a worker: `host`, `depot` and `lanes`. Between the two: `parcels`.
"""
