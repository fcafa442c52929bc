# Scans, triages and reports. Save it as .github/workflows/assay.yml; assay's docs/ci.md explains it.
name: assay

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read
  actions: read
  security-events: write

defaults:
  run:
    shell: bash

jobs:
  triage:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        # This repository or, weekly and on request, each that the variable lists: ["org/shop", "org/wiki"].
        repository: >-
          ${{ fromJSON((github.event_name == 'schedule' || github.event_name == 'workflow_dispatch') && vars.ASSAY_REPOSITORIES
          || format('["{0}"]', github.repository)) }}
    steps:
      - uses: actions/checkout@v5
        with:
          repository: your-org/assay # your copy of assay,
          ref: v0.1.0 # at a tag or a commit
          token: ${{ secrets.ASSAY_GITHUB_TOKEN || github.token }}
          path: assay
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: assay/go.mod
          cache-dependency-path: assay/go.sum
      - name: Install
        run: |
          go install -C assay ./cmd/assay
          pipx install semgrep

      - uses: actions/checkout@v5
        with:
          repository: ${{ matrix.repository }}
          token: ${{ matrix.repository == github.repository && github.token || secrets.ASSAY_GITHUB_TOKEN }}
          path: head
          fetch-depth: 0 # for the baseline, and for fixes in the history
          persist-credentials: false

      - name: Check out the base
        run: |
          if [[ $GITHUB_EVENT_NAME == pull_request ]]; then
            # HEAD merges the pull request into the base branch, which is its first parent.
            git -C head rev-parse --verify HEAD^2
            trusted=HEAD^1 base=HEAD^1
          else
            trusted=HEAD base=$(git -C head rev-list -1 --first-parent --before='1 week ago' HEAD)
            base=${base:-$(git -C head rev-list --first-parent --max-parents=0 HEAD)}
          fi
          git -C head worktree add --detach ../base "$base"
          git -C head worktree add --detach ../trusted "$trusted"

      - name: Scan
        run: |
          for tree in base head; do
            # The code under review must not choose what the scanner skips.
            find "$tree" -name .semgrepignore ! -type d -delete
            (cd "$tree" && semgrep scan --config p/default --disable-nosem --metrics off --sarif --output "../$tree.sarif")
          done

      - name: Triage
        run: |
          # Each of these can dismiss a finding, so none comes from the pull request.
          flags=()
          if [[ -f trusted/.assay/decisions.json ]]; then flags+=(--decisions trusted/.assay/decisions.json); fi
          if [[ -f trusted/.assay/config.yaml ]]; then flags+=(--config trusted/.assay/config.yaml); fi
          if [[ -d trusted/.assay/models ]]; then flags+=(--models trusted/.assay/models); fi

          assay triage base.sarif --root base "${flags[@]}" --format json --output baseline.json
          assay triage head.sarif --root head "${flags[@]}" --format sarif --output assay.sarif

          # A push has been through this gate, as a pull request.
          if [[ $GITHUB_EVENT_NAME != push ]]; then flags+=(--fail-on high); fi
          assay triage head.sarif --root head "${flags[@]}" --baseline baseline.json --format markdown >>"$GITHUB_STEP_SUMMARY"

      - name: Upload to this repository
        if: ${{ !cancelled() && hashFiles('assay.sarif') != '' && matrix.repository == github.repository }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: assay.sarif
          checkout_path: ${{ github.workspace }}/head
          category: assay

      - name: Upload to another repository
        if: ${{ !cancelled() && hashFiles('assay.sarif') != '' && matrix.repository != github.repository }}
        env:
          GH_TOKEN: ${{ secrets.ASSAY_GITHUB_TOKEN }}
          REPOSITORY: ${{ matrix.repository }}
        run: |
          gzip -c assay.sarif | base64 -w0 >assay.base64
          gh api "repos/$REPOSITORY/code-scanning/sarifs" -F sarif=@assay.base64 \
            -f commit_sha="$(git -C head rev-parse HEAD)" -f ref="$(git -C head symbolic-ref HEAD)"
