# Builds on each system, since the parsers are C. A version tag also drafts a release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux binary needs the glibc that it was built with, so take an old one.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    env:
      MACOSX_DEPLOYMENT_TARGET: "12.0"
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the version comes from the tags
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache: false
      - run: go run ./cmd/release

      - name: Try the archive and the bundle
        run: |
          mcpb() { npx --yes @anthropic-ai/mcpb@2.1.2 "$@"; }
          cp -r dist "$RUNNER_TEMP/trial"
          cd "$RUNNER_TEMP/trial"
          if [[ $RUNNER_OS == Windows ]]; then 7z x ./*.zip; else tar xzf ./*.tar.gz; fi
          mcpb unpack ./*.mcpb bundle
          mcpb validate bundle/manifest.json
          cd assay_*/
          for assay in ./assay ../bundle/server/assay; do
            "$assay" version | grep -F "(commit $GITHUB_SHA)"
            "$assay" triage testdata/examples/bookshop-gosec.json --root testdata/examples/bookshop --format json >result.json
            jq -e '[.findings[].verdict] | contains(["TRUE_POSITIVE", "FALSE_POSITIVE"])' result.json
          done

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
