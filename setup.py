from setuptools import find_packages, setup

setup(
    packages=find_packages(include=["arena", "arena.*"]) + find_packages("bots"),
    package_dir={"arena": "arena", "arena_bots": "bots/arena_bots"},
)
