# Runs the tests. If they pass, it publishes the page on every push to main,
# and on a tag such as v1.0.0 releases an archive for each system.
name: Publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --locked -- --include-ignored
      - run: cargo build --locked --no-default-features --example tutorial

  page:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo wasm
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: target/web/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web

  deploy:
    if: github.ref_type == 'branch'
    needs: page
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  archive:
    if: github.ref_type == 'tag'
    needs: page
    strategy:
      matrix:
        include:
          # The oldest image, so that the program runs on an older C library.
          - { runner: ubuntu-22.04, system: linux, program: fangkuai }
          - { runner: macos-latest, system: macos, program: fangkuai }
          - { runner: windows-latest, system: windows, program: fangkuai.exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      NAME: fangkuai-${{ github.ref_name }}-${{ matrix.system }}
      PROGRAM: ${{ matrix.program }}
      # Where a challenge copied on the desktop opens.
      FANGKUAI_PAGE: https://${{ github.repository_owner }}.github.io/${{ github.event.repository.name }}/
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && cargo build --release --locked
      - uses: actions/download-artifact@v4
        with:
          name: page
          path: ${{ env.NAME }}
      - run: cp "target/release/$PROGRAM" README.md docs/README.zh.md LICENSE src/frame/paint/fonts/OFL.txt "$NAME"
      - if: matrix.system == 'windows'
        run: 7z a "$NAME.zip" "$NAME"
      - if: matrix.system != 'windows'
        run: tar czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.system }}
          path: ${{ env.NAME }}.*

  release:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" fangkuai-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
