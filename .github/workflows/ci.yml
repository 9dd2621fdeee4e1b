name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

env:
  # The Rust that Cargo.toml asks for. A newer one would bring new lints with it.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    name: Test and package (${{ matrix.os }})
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu that GitHub keeps, so that the binary runs on the most systems.
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - if: runner.os == 'macOS'
        run: rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - uses: Swatinem/rust-cache@v2
      - run: cargo clippy --locked --all-targets -- --deny warnings
      - run: cargo test --locked
      - run: packaging/build
        env:
          # Where "Share" points, unless the repository's variable TERRA_SITE says otherwise.
          TERRA_SITE: ${{ vars.TERRA_SITE || format('https://{0}.github.io/{1}/', github.repository_owner, github.event.repository.name) }}
      - uses: actions/upload-artifact@v4
        with:
          name: terra-${{ runner.os }}
          path: dist/*
          if-no-files-found: error

  python:
    name: Build and test the Python package
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/checks/python

  site:
    name: Build and drive the site
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
      - uses: Swatinem/rust-cache@v2
      - run: cargo build --locked --no-default-features
      - run: .ci/checks/web
        env:
          TERRA: ${{ github.workspace }}/target/debug/terra
          CHROMIUM: google-chrome
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/dist

  publish:
    name: Publish the site
    if: github.event_name == 'push' && github.ref == 'refs/heads/main'
    needs: [test, site]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  release:
    name: Release the packages
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: terra-*
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
