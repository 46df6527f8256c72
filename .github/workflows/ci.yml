name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu packages Chromium only as a snap.
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
