# Checked with actionlint, but it has not run on GitHub.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    # Debian, as root, so that the installer gets its programs from apt.
    container:
      image: python:3.11-bookworm
      options: --init # Reaps the servers that the fault tests kill.
    steps:
      - uses: actions/checkout@v5
      # For those that Debian lacks.
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run

  image:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: docker build --tag spider .
      - run: docker run --rm spider spider check
      # What scripts/check-image cannot try: a real engine, and the images that Compose pulls.
      - run: docker compose up --build --wait
      - run: docker compose exec -T web spider backup
      - if: failure()
        run: docker compose logs
