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
    runs-on: ubuntu-24.04
    # Debian's Chromium loads an unpacked extension from the command line; the runner's Chrome does not.
    container:
      image: golang:1.26-bookworm
      options: --init --shm-size=2g
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
      - run: scripts/conformance.sh
      - run: scripts/test-wine.sh
      - run: scripts/package.sh
        env:
          OFFSTAGE_REGISTRY_NAME: io.github.${{ github.repository_owner }}/offstage
          OFFSTAGE_STORE_ID: ${{ vars.OFFSTAGE_STORE_ID }}
      - run: scripts/check-release.sh
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/
          if-no-files-found: error

  # The runners have Chrome, which serves as the private browser.
  smoke:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: scripts/smoke.sh
      - run: go test -short -tags nodynamic . ./host/... ./internal/...

  release:
    if: github.ref_type == 'tag'
    needs: [test, smoke]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: dist
      - name: The tag is the version in manifest.json
        run: test -f "dist/offstage-extension-${GITHUB_REF_NAME#v}.zip"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
