# Builds and checks wheels on each system, when someone starts it. It publishes nothing.
name: Wheels

on: workflow_dispatch

permissions:
  contents: read

jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: pypa/cibuildwheel@v4.4.0
      - uses: actions/upload-artifact@v7
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl

  # cibuildwheel would use Microsoft's compiler, which cannot build the native engine.
  windows:
    strategy:
      fail-fast: false
      matrix:
        python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: sudo apt-get update && sudo apt-get install -y g++-mingw-w64-x86-64-posix qemu-user wine wine64
      - run: bash .ci/build-wheels "$RUNNER_TEMP/build" "${{ matrix.python }}"
      - run: bash .ci/check-wheels "$RUNNER_TEMP/build" "${{ matrix.python }}"
      - uses: actions/upload-artifact@v7
        with:
          name: wheels-windows-${{ matrix.python }}
          path: ${{ runner.temp }}/build/wheels/*win_amd64.whl
