name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04 # Brings Bicep, Chromium, Maven and zip.
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17, cache: maven }
      - uses: actions/setup-python@v5
        with: { python-version: "3.11" }
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - uses: actions/setup-go@v5
        with: { go-version-file: conformance/engine/go.mod, cache-dependency-path: conformance/engine/go.sum }
      - run: .ci/run
      - run: .ci/release
      - uses: actions/upload-artifact@v4
        with: { name: archives, path: target/release/*, if-no-files-found: error }

  windows:
    needs: test
    runs-on: windows-latest
    steps:
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 21 }
      - uses: actions/download-artifact@v4
        with: { name: archives }
      - name: Run the sample from the archive
        run: |
          Expand-Archive pqax-[0-9]*.zip .
          & (Get-Item pqax-*/pqax.cmd) run
